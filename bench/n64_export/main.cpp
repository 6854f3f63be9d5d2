// Compares exports with the viewer in MAME, and leaves their pictures side by side. Needs libdragon and tiny3d.
#include <fmt/format.h>

#include "cli/write_files.h"
#include "encode/png.h"
#include "n64/reference.h"
#include "n64_export/support/cycles.h"
#include "support/loading.h"

namespace lambent::n64::test {
namespace {

void compare_with_viewer(const std::filesystem::path& model, const std::filesystem::path& folder) {
    const Project project{.inputs = {model}};
    const Compiled compiled = compile(lambent::test::disk_scene(project), project);
    const Comparison c = compare_cycles(compiled);
    const std::string name = model.stem().string();
    fmt::print("{}, with {} KiB on the heap\n", name, c.trial.result.heap_bytes / 1024);
    const auto print_row = [](const char* label, const Cycles& cycles) {
        fmt::print("  {:<28} CPU {:8.0f}  RSP {:8.0f}  both {:8.0f}\n", label, cycles.cpu, cycles.rsp, cycles.both());
    };
    print_row("viewer", c.viewer);
    print_row("export", c.game);
    fmt::print("  export over viewer {:.3f}\n", c.game.both() / c.viewer.both());
    if (compiled.scenery) print_row("export with baked vertices", c.baked);
    Picture picture = c.trial.picture;
    picture.height = c.shot.picture.height;
    picture.cells.resize(c.shot.picture.cells.size());
    write_files({{folder / (name + ".png"), encode_png(comparison(c.shot.picture, picture))}}, {});
}

}  // namespace
}  // namespace lambent::n64::test

int main(int count, char** arguments) {
    if (!lambent::n64::test::has_libdragon()) {
        fmt::print("skipped: needs libdragon in N64_INST, and tiny3d there or in T3D_INST\n");
        return 0;
    }
    for (int i = 2; i < count; ++i) lambent::n64::test::compare_with_viewer(arguments[i], arguments[1]);
}
