#include "driver/check_settings.h"
#include "driver/load_input.h"
#include "driver/load_map.h"
#include "driver/targets.h"
#include "gbc/build.h"
#include "gbc/export/export.h"
#include "import/image/image_file.h"

namespace lambent {
namespace {

// A game has other things to show, so a model takes less of its screen.
constexpr Size model_size_in_game{64, 64}, model_size_as_sprites{32, 32};

std::shared_ptr<const Environment> load_environment(const Project& project, Files& files) {
    const auto &matcap = project.gbc.matcap, &sky = project.light.sky;
    if (matcap.empty() && sky.empty()) return nullptr;
    const Image image = load_image(files, sky.empty() ? matcap : sky);
    return std::make_shared<Environment>(sky.empty() ? Environment::from_matcap(image)
                                                     : Environment::from_sky(image, sky.string()));
}

// What is compiled refers to its subject, so the two live together.
struct GbcBuild {
    Subject subject;
    std::optional<gbc::ExportProgram> exported;
    gbc::Rom rom;
};

void add_rom(const Project& project, std::shared_ptr<const Environment> environment, const ImportLog& log,
             GbcBuild& build, Compilation& compilation) {
    build.rom = gbc::build_rom(build.subject, project, std::move(environment), log.report, log.progress);
    compilation.artifacts[main_artifact] = std::move(build.rom.bytes);
    compilation.artifacts[symbols_artifact] = to_bytes(build.rom.symbols);
}

void add_source(const Project& project, std::shared_ptr<const Environment> environment, const ImportLog& log,
                GbcBuild& build, Compilation& compilation) {
    const bool gbdk = project.target == Target::gbdk;
    const gbc::ExportProgram& exported =
        build.exported.emplace(build.subject, project, std::move(environment), project.name,
                               gbdk ? gbc::Toolchain::gbdk : gbc::Toolchain::rgbds, log.progress);
    gbc::report_export(exported, log.report);
    const gbc::BuiltEngine& engine = exported.engine;
    build.rom = {.zenith = engine.code.zenith,
                 .lcd = exported.job.lcd(),
                 .predict = engine.predict,
                 .exact = engine.exact,
                 .whole_map = engine.code.whole_map};
    compilation.claims = gbc::claims_of(exported);
    compilation.artifacts = gbdk ? gbc::gbdk_files(exported) : gbc::rgbds_files(exported);
}

}  // namespace

void choose_for_tiled_map(Project& project) {
    GbcOptions& options = project.gbc;
    if (options.engine == Engine::automatic && options.layer == Layer::picture) options.engine = Engine::lamp;
    if (options.engine == Engine::palette && options.layer == Layer::picture) options.layer = Layer::map;
}

void compile_for_gbc(Project project, const ImportLog& log, Compilation& compilation) {
    const bool is_rom = project.target == Target::gbc_rom;
    const only::Cases input = input_kind(project, log.files);
    if (input == only::tiled_maps) choose_for_tiled_map(project);
    const Engine engine = gbc::choose_engine(project, is_rom ? gbc::HostKind::viewer : gbc::HostKind::game).engine;
    check_settings(project, input | static_cast<only::Cases>(engine), log.report);
    if (engine == Engine::lamp && input == only::models) {
        throw UsageError("--engine lamp is for maps",
                         "give a Tiled map or an image, or choose another engine for this model");
    }
    if (!is_rom && input == only::models && !project.input.size && project.gbc.layer != Layer::map) {
        project.input.size = project.gbc.layer == Layer::sprites ? model_size_as_sprites : model_size_in_game;
    }
    const auto environment = load_environment(project, log.files);
    const auto build = std::make_shared<GbcBuild>();
    build->subject = engine == Engine::lamp ? load_rooms(project, log) : load_subject(project, log);
    naming_the_input(project, [&] { (is_rom ? add_rom : add_source)(project, environment, log, *build, compilation); });
    compilation.gbc = {build, &build->rom};
}

}  // namespace lambent
