#include "gbc/engines/palette/palette.h"

#include <fmt/format.h>

#include "gbc/advance.h"
#include "gbc/engines/palette/layer.h"
#include "gbc/engines/palette/palette_lighter.h"
#include "gbc/hosts/view_routines.h"

namespace lambent::gbc {

BuiltEngine add_palette_engine(const Host& host, const ColorScene& scene, Layer kind, const Progress& progress) {
    const std::shared_ptr<const PaletteLayer> layer = kind == Layer::map ? make_map_layer(host, scene)
                                                      : kind == Layer::sprites
                                                          ? make_sprite_layer(host, scene)
                                                          : make_picture_layer(host, scene, progress);
    Program& program = *host.program;
    const std::vector<std::vector<ColorEntry>> entries = scene.entries_of(layer->fits());
    const PaletteLighter lighter(host, scene.tables,
                                 kind == Layer::sprites ? PaletteSet::sprites : PaletteSet::background, entries);
    ViewRoutines lightings;
    lightings.add_each(*host.placement, [&](int view) {
        Code code(program, Region::romx);
        const Label start = code.here(fmt::format("lambent_light_view_{}", view));
        lighter.write_lighting(code, entries[view]);
        return Routine{start, code.cycles()};
    });

    EngineCode engine{
        .stack_top = lighter.stack_top(), .palettes = host.palettes().count, .presets = scene.tables.presets().size()};
    layer->describe(engine);
    Code draw(program, Region::rom0);
    engine.draw.label = draw.here("lambent_draw");
    layer->write_draw(draw);
    lightings.write_jump(draw, host, "lambent_light_view");
    engine.draw.cycles = draw.cycles();
    engine.mean_draw_cycles = draw.cycles() - layer->mean_below_worst() - lightings.mean_below_worst();

    int relight = draw.fewest_cycles();
    engine.present = define_routine(program, "lambent_present", [&](Code& code) {
        lighter.write_upload(code);
        layer->write_present(code);
        relight += code.fewest_cycles() + sm83::ret_cycles;
    });
    engine.start = define_routine(program, "lambent_start", [&](Code& code) {
        layer->write_start(code);
        lighter.write_start(code);
        if (host.allowed.video == Video::exclusive)
            fill_corrected_palettes(code, host.on_advance, *scene.tables.background().fixed);
    });

    BuiltEngine built{engine, [layer, entries, &scene](const Pose& pose) {
                          std::vector<Color15> colors;
                          for (const ColorEntry& entry : entries[pose.view])
                              colors.push_back(scene.tables.shade(entry, pose));
                          return layer->picture(pose, colors);
                      }};
    layer->report(built.report);
    built.report.say("relight", fmt::format("{} cycles while the tiles stay, upload included", relight));
    built.report.record("relight_cycles", relight);
    return built;
}

}  // namespace lambent::gbc
