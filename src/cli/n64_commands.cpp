#include "cli/n64_commands.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/read_file.h"
#include "cli/load_input.h"
#include "cli/side_files.h"
#include "import/image_file.h"
#include "n64/compile.h"
#include "n64/rom.h"
#include "n64_export/libdragon.h"
#include "n64_preview/film.h"
#include "process/process.h"
#include "report/n64_proof.h"

namespace lambent {
namespace {

// The boot code that a build will use: libdragon's, from a file or through its n64tool, or else our stub.
struct BootChoice {
    Bytes ipl3;
    std::filesystem::path n64tool;
};

BootChoice choose_boot(const Project& project, Outcome& outcome) {
    const std::filesystem::path& ipl3 = project.n64.ipl3;
    if (ipl3 == "none") return {};
    if (!ipl3.empty()) {
        outcome.files_read.push_back(ipl3);
        Bytes bytes = read_file(ipl3, 64 << 20);
        n64::check_ipl3(bytes, ipl3.string());
        return {.ipl3 = std::move(bytes)};
    }
    const char* folder = std::getenv("N64_INST");
    if (!folder || !*folder) return {};
    const std::filesystem::path tool = std::filesystem::path(folder) / "bin/n64tool";
    return {.n64tool = exists(tool) ? tool : ""};
}

Bytes rom_from_n64tool(const std::filesystem::path& tool, Bytes program, const std::string& title) {
    const ScratchFolder folder;
    folder.write("viewer.elf", n64::program_as_elf(std::move(program)));
    folder.run(tool, {"--title", n64::header_title(title), "--output", "rom.z64", "--align", "256", "viewer.elf"});
    return folder.read("rom.z64");
}

Bytes bootable_rom(Bytes program, const BootChoice& boot, const Project& project, Report& report) {
    const bool for_consoles = !boot.ipl3.empty() || !boot.n64tool.empty();
    report.record("boot", for_consoles ? "libdragon" : "stub");
    if (!for_consoles) {
        report.say("runs on", "MAME, and other emulators that do not check boot code; not on a console");
        report.say("for consoles", "pass --ipl3 with libdragon's boot/bin/ipl3_prod.z64, or set N64_INST");
        return n64::rom_with_stub(std::move(program), project.title);
    }
    report.say("runs on", fmt::format("consoles and emulators, with libdragon's boot code from {}",
                                      (boot.ipl3.empty() ? boot.n64tool : project.n64.ipl3).string()));
    if (boot.ipl3.empty()) return rom_from_n64tool(boot.n64tool, std::move(program), project.title);
    return n64::rom_with_ipl3(std::move(program), project.title, boot.ipl3);
}

n64::Compiled compile_n64(const Project& project, const Request& request, Outcome& outcome) {
    std::optional<Image> sky;
    if (!project.light.sky.empty()) sky = load_image(outcome.files_read.emplace_back(project.light.sky));
    return n64::compile(load_scene(project, request, outcome), project, sky, request.progress);
}

}  // namespace

void build_n64(const Project& project, const Request& request, Outcome& outcome) {
    const BootChoice boot = choose_boot(project, outcome);
    const n64::Compiled compiled = compile_n64(project, request, outcome);
    Bytes rom = bootable_rom(n64::viewer_program(compiled, outcome.report), boot, project, outcome.report);
    outcome.report.record("rom_bytes", std::ssize(rom));
    if (wants_report_page(request)) outcome.proof = prove_n64(compiled, outcome.report);
    outcome.add(request.output, std::move(rom));
}

Artifacts export_libdragon(const Project& project, const std::string& symbol, const Request& request,
                           Outcome& outcome) {
    return n64::libdragon_files(compile_n64(project, request, outcome), symbol, project.inputs[0].filename().string(),
                                outcome.report);
}

Film film_n64(const Bytes& rom, bool moving, const Request& request) {
    request.progress("running MAME", 0);
    return n64::film_rom(rom, moving);
}

bool is_n64_rom(const Bytes& rom) { return n64::is_rom(rom); }

}  // namespace lambent
