#include "driver/check_settings.h"
#include "driver/load_input.h"
#include "driver/targets.h"
#include "import/image/image_file.h"
#include "n64/rom/rom.h"
#include "n64/rom/viewer_data.h"
#include "n64_export/libdragon.h"

namespace lambent {
namespace {

// Empty unless the project names a file.
Bytes load_ipl3(const Project& project, Files& files) {
    const std::filesystem::path& path = project.n64.ipl3;
    if (project.target != Target::n64_rom || path.empty() || path == "none") return {};
    return n64::read_ipl3(files, path);
}

Bytes bootable_rom(Bytes program, const Bytes& ipl3, const Project& project, Report& report) {
    const bool is_clients = project.n64.ipl3.empty() && project.n64.finish_rom;
    report.record("boot", is_clients || !ipl3.empty() ? "libdragon" : "stub");
    if (is_clients) return project.n64.finish_rom(std::move(program), project.title, report);
    if (ipl3.empty()) {
        report.say("runs on", "MAME, and Mupen64Plus with low-level plugins; not on a console, nor in ares");
        report.say("for those", "download https://github.com/DragonMinded/libdragon/raw/trunk/boot/bin/ipl3_prod.z64");
        report.say("and then", "build once with --ipl3 ipl3_prod.z64; Lambent remembers it");
        return n64::rom_with_stub(std::move(program), project.title);
    }
    report.say("runs on", "consoles, ares and MAME, with libdragon's boot code from " + project.n64.ipl3.string());
    return n64::rom_with_ipl3(std::move(program), project.title, ipl3);
}

}  // namespace

void compile_for_n64(const Project& project, const ImportLog& log, Compilation& compilation) {
    const only::Cases input = input_kind(project, log.files);
    check_settings(project, input, log.report);
    const Bytes ipl3 = load_ipl3(project, log.files);
    std::optional<Image> sky;
    if (!project.light.sky.empty()) sky = load_image(log.files, project.light.sky);
    // The first animation decides what is the model and what its surroundings.
    Project loaded = project;
    if (!loaded.input.animation.empty()) loaded.input.animation = n64::animation_names(project.input.animation)[0];
    n64::Model model = n64::make_model(load_scene(loaded, log), project.input.animation);
    const bool is_scene = n64::choose_stage(model, project, sky.has_value()) == Stage::scene;
    check_settings(project, input | (is_scene ? only::scene : only::object), log.report);

    compilation.n64 = std::make_shared<n64::Compiled>(n64::compile(std::move(model), project, sky, log.progress));
    n64::describe(*compilation.n64, log.report);
    const n64::Asset asset = n64::make_asset(*compilation.n64);
    if (project.target == Target::libdragon) {
        compilation.artifacts =
            n64::libdragon_files(asset, project.name, project.inputs[0].filename().string(), log.report);
        return;
    }
    Bytes rom = bootable_rom(n64::viewer_program(asset, log.report), ipl3, project, log.report);
    log.report.record("rom_bytes", std::ssize(rom));
    compilation.artifacts[main_artifact] = std::move(rom);
}

}  // namespace lambent
