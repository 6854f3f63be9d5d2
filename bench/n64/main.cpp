// Usage: n64_bench DATA PICTURES PART...
#include <fmt/format.h>

#include "base/error.h"
#include "bench.h"
#include "castle/castle.h"
#include "cli/write_files.h"
#include "encode/png.h"
#include "support/loading.h"

namespace lambent::n64::bench {

std::filesystem::path Folders::model(const std::string& name) const {
    for (const auto& file : std::filesystem::directory_iterator(data / "models" / name)) {
        if (file.path().extension() == ".gltf" || file.path().extension() == ".glb") return file.path();
    }
    throw Error(fmt::format("{} has no glTF file", name));
}

void Folders::save(const std::string& name, const Picture& picture) const {
    create_directories(pictures);
    write_files({{pictures / (name + ".png"), encode_png(picture)}}, {});
}

Scene load(const std::filesystem::path& path) { return lambent::test::disk_scene({.inputs = {path}}); }

Scene load_castle(const Folders& folders) {
    create_directories(folders.pictures);
    write_files({{folders.pictures / "castle.glb", example::castle()}}, {});
    return load(folders.pictures / "castle.glb");
}

std::string Stopwatch::columns() const {
    const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - wall_;
    return fmt::format("{:8.2f}{:7.2f}", wall.count(), static_cast<double>(std::clock() - cpu_) / CLOCKS_PER_SEC);
}

}  // namespace lambent::n64::bench

int main(int count, char** arguments) try {
    using namespace lambent::n64::bench;
    if (count < 4)
        throw lambent::Error(
            "usage: n64_bench DATA PICTURES "
            "kernels|pages|objects|shadows|animations|scenes|ROM.z64|soak-object=SECONDS|soak-scene=SECONDS...");
    const Folders folders{arguments[1], arguments[2]};
    for (const std::string_view part : std::span(arguments + 3, count - 3)) {
        if (part == "kernels") measure_kernels();
        if (part == "pages") measure_pages(folders);
        if (part == "objects") measure_objects(folders);
        if (part == "animations") measure_animations(folders);
        if (part == "shadows") measure_shadows(folders);
        if (part.ends_with(".z64")) model_rom(part);
        if (part == "scenes") measure_scenes(folders);
        const auto seconds = [&] { return std::stoi(std::string(part.substr(part.find('=') + 1))); };
        if (part.starts_with("soak-object=")) soak_object(folders, seconds());
        if (part.starts_with("soak-scene=")) soak_scene(folders, seconds());
        std::fflush(stdout);
    }
} catch (const std::exception& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return 1;
}
