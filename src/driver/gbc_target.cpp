#include "driver/check_settings.h"
#include "driver/load_input.h"
#include "driver/load_map.h"
#include "driver/targets.h"
#include "gbc/backdrop.h"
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

Picture load_backdrop(const std::filesystem::path& path, Files& files) {
    const Image image = load_image(files, path);
    Picture art(image.width, image.height);
    for (int i = 0; i < std::ssize(art.cells); ++i) {
        const glm::u8vec4 pixel = image.srgb(i % art.width, i / art.width);
        art.cells[i] = {pixel.r, pixel.g, pixel.b};
    }
    return art;
}

// In a game the subject grows to whole cells, so its place is settled first.
void add_backdrop(Project& project, Files& files, Subject& subject) {
    Picture art = load_backdrop(project.gbc.backdrop, files);
    if (project.target == Target::gbc_rom) return void(subject = gbc::on_backdrop(subject, art));
    const gbc::Placement placement(subject, false, true);
    const glm::ivec2 corner = project.game.at.value_or(glm::ivec2(placement.left(), placement.top()) / 8);
    project.game.at = corner;
    // A game's own tools keep the top five bits of each channel, and the edges must match their tiles.
    for (Rgb8& color : art.cells)
        color = gbc::displayed(color.r >> 3 | color.g >> 3 << 5 | color.b >> 3 << 10,
                               project.gbc.lcd.value_or(Lcd::corrected));
    subject = gbc::with_backdrop_in_edges(subject, art, {corner.x, corner.y});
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
    compilation.library_ram = exported.library_size(sm83::Region::wram);
    compilation.sprite_colors = engine.sprite_colors;
    compilation.ram_names = exported.ram_names();
    compilation.artifacts = gbdk ? gbc::gbdk_files(exported) : gbc::rgbds_files(exported);
}

}  // namespace

void choose_for_tiled_map(Project& project) {
    GbcOptions& options = project.gbc;
    if (options.engine == Engine::automatic && options.layer == Layer::picture) options.engine = Engine::lamp;
    if (options.engine == Engine::palette && options.layer == Layer::picture) options.layer = Layer::map;
}

void compile_for_gbc(Project project, const ImportLog& log, Compilation& compilation, const ExportPrinter& print) {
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
        project.input.size = gbc::shows_as_sprites(project) ? model_size_as_sprites : model_size_in_game;
    }
    const auto environment = load_environment(project, log.files);
    const auto build = std::make_shared<GbcBuild>();
    build->subject = engine == Engine::lamp ? load_rooms(project, log) : load_subject(project, log);
    naming_the_input(project, [&] { gbc::lock_colors(build->subject, project.gbc.locked); });
    if (!project.gbc.backdrop.empty()) add_backdrop(project, log.files, build->subject);
    naming_the_input(project, [&] { (is_rom ? add_rom : add_source)(project, environment, log, *build, compilation); });
    if (print) compilation.artifacts = print(*build->exported);
    compilation.gbc = {build, &build->rom};
}

}  // namespace lambent
