#include "gbstudio/lit_object.h"

#include <fmt/format.h>

#include <algorithm>

#include "gbc/export/export_program.h"
#include "gbstudio/art.h"
#include "gbstudio/repainted_files.h"
#include "import/image/image_file.h"

namespace lambent::gbstudio {
namespace {

constexpr int ui_palette = 7, first_ui_tile = 192;

// The longest run that the art leaves, or the last of that.
void take_free_palettes(GameOptions& game, unsigned used, std::optional<int> wanted, const std::string& what) {
    int count = 0;
    for (int palette = 0, run = 0; palette < ui_palette; ++palette) {
        run = used >> palette & 1 ? 0 : run + 1;
        if (run < count) continue;
        count = run;
        game.last_palette = palette;
    }
    if (count < wanted.value_or(1)) {
        throw Error(fmt::format("{} needs {} of the palettes 1 to 7 in a row, and the background leaves {}", what,
                                wanted.value_or(1), count),
                    "paint the background with fewer palettes");
    }
    game.first_palette = game.last_palette + 1 - wanted.value_or(count);
    game.has_palettes = true;
}

}  // namespace

LitObject::LitObject(Project project, const Game& game, const Scene& where, Showing event, std::string name,
                     const ImportLog& log, const Exporter& exporter)
    : symbol(std::move(name)), scene(where), showing(std::move(event)) {
    const std::string what = fmt::format("{}: in the scene {}, it", project.inputs[0].string(), scene.name);
    const auto background = std::ranges::find(game.backgrounds, scene.background, &Background::id);
    if (background == game.backgrounds.end())
        throw Error(what + " has no background to stand on", "give the scene one, and save the project");
    const Image image = load_image(log.files, background->file);
    if (image.size() != glm::ivec2(gbc::screen_width, gbc::screen_height) || scene.has_parallax)
        throw Error(what + " would scroll", "show it in a scene whose background is 160x144, with no parallax");
    const Picture painted = paint(image, *background, scene);
    art = art_checksum(painted, *background);

    const std::optional<int> wanted_palettes = project.game.palette_count;
    project.game = gbc::studio::object_options();
    take_free_palettes(project.game, palettes_used(painted, *background), wanted_palettes, what);
    // A logo changes what tiles 0 to 127 are half way down the screen, and has no UI.
    project.game.taken = scene.is_logo ? tile_claims(1, 0, 127, false) : tile_claims(1, first_ui_tile, 255, false);
    project.game.at = showing.cell;
    project.gbc.backdrop = background->file;
    project.name = symbol;

    RepaintedFiles files(log.files, background->file, paint_for_console(image, *background, scene, game));
    Report said;
    glm::ivec2 size{0};
    const auto print = [&](gbc::ExportProgram& exported) {
        const Surface& view = exported.job.placement().subject().views[0];
        size = (glm::ivec2(view.width, view.height) + 7) / 8;
        views = exported.job.placement().views();
        zenith = exported.engine.code.zenith;
        first_palette = project.game.first_palette;
        palettes = exported.engine.code.palettes;
        first_tile = exported.footprint.first_tiles.first;
        source = gbc::studio::ObjectSource(exported);
        return Artifacts{};
    };
    try {
        pictures = exporter(project, {said, files, log.progress}, print);
    } catch (const Error& wrong) {
        // The other ways out of too few tiles or too little VBlank are not for GB Studio.
        if (!wrong.help().starts_with("make it")) throw;
        throw Error(wrong.what(), "make it smaller with --size");
    }
    const glm::ivec2 last = glm::ivec2(gbc::screen_columns, gbc::screen_rows) - size;
    if (showing.cell.x > last.x || showing.cell.y > last.y) {
        throw Error(fmt::format("{} is {}x{} tiles at {},{}, which is past the screen's edge", what, size.x, size.y,
                                showing.cell.x, showing.cell.y),
                    fmt::format("give Show an Object an X of at most {} and a Y of at most {}, and save the project",
                                last.x, last.y));
    }
    log.report.say("object", fmt::format("{}, in {}: {}x{} tiles, and palettes {} to {}", showing.object, scene.name,
                                         size.x, size.y, first_palette + 1, first_palette + palettes));
    for (const auto& [label, text] : said.lines) {
        if (label == "error" || label == "skipped" || label == "exposure") log.report.say(label, text);
    }
}

}  // namespace lambent::gbstudio
