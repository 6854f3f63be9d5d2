#include <fmt/format.h>

#include "driver/check_settings.h"
#include "driver/load_input.h"
#include "driver/targets.h"
#include "import/image_file.h"
#include "n64/compile.h"
#include "n64/rom.h"
#include "n64_export/libdragon.h"

namespace lambent {
namespace {

// Empty unless the project names a file.
Bytes load_ipl3(const Project& project, Files& files) {
    const std::filesystem::path& path = project.n64.ipl3;
    if (project.target != Target::n64_rom || path.empty() || path == "none") return {};
    constexpr std::uintmax_t largest_cartridge = 64 << 20;
    Bytes bytes = files.read(path, largest_cartridge);
    n64::check_ipl3(bytes, path.string());
    return bytes;
}

Bytes bootable_rom(Bytes program, const Bytes& ipl3, const Project& project, Report& report) {
    const bool is_clients = project.n64.ipl3.empty() && project.n64.finish_rom;
    report.record("boot", is_clients || !ipl3.empty() ? "libdragon" : "stub");
    if (is_clients) return project.n64.finish_rom(std::move(program), project.title, report);
    if (ipl3.empty()) {
        report.say("runs on", "MAME, and other emulators that do not check boot code; not on a console");
        report.say("for consoles", "pass --ipl3 with libdragon's boot/bin/ipl3_prod.z64, or set N64_INST");
        return n64::rom_with_stub(std::move(program), project.title);
    }
    report.say("runs on", "consoles and emulators, with libdragon's boot code from " + project.n64.ipl3.string());
    return n64::rom_with_ipl3(std::move(program), project.title, ipl3);
}

}  // namespace

void compile_for_n64(const Project& project, const ImportLog& log, Compilation& compilation) {
    const only::Cases input = input_kind(project, log.files);
    check_settings(project, input, log.report);
    const Bytes ipl3 = load_ipl3(project, log.files);
    std::optional<Image> sky;
    if (!project.light.sky.empty()) sky = load_image(log.files, project.light.sky);
    compilation.n64 =
        std::make_shared<n64::Compiled>(n64::compile(load_scene(project, log), project, sky, log.progress));
    const n64::Compiled& compiled = *compilation.n64;
    // TODO: choose the stage apart from compiling, so that this refusal comes before the baking.
    check_settings(project, input | (compiled.scenery ? only::scene : only::object), log.report);
    if (project.target == Target::libdragon) {
        compilation.artifacts =
            n64::libdragon_files(compiled, project.name, project.inputs[0].filename().string(), log.report);
        return;
    }
    Bytes rom = bootable_rom(n64::viewer_program(compiled, log.report), ipl3, project, log.report);
    log.report.record("rom_bytes", std::ssize(rom));
    compilation.artifacts[main_artifact] = std::move(rom);
}

}  // namespace lambent
