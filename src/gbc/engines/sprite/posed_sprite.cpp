#include <fmt/format.h>

#include "gbc/advance.h"
#include "gbc/engines/sprite/sprite.h"
#include "gbc/hosts/view_routines.h"

namespace lambent::gbc {
namespace {

// Each table of palettes takes this much, so that a level and a preset make its address.
constexpr int most_layer_bytes = 4 * palette_size;

// Loads a frame in the shading that is in B.
Routine write_frame(const Host& host, const Oam& oam, const SpriteSheet& sheet, const TileRun& run, int frame) {
    Code code(*host.program, Region::romx, Oam::table_alignment);
    std::vector<Label> loads;
    int slowest = 0;
    for (int shading = 0; shading < sprite_shadings; ++shading) {
        const Metasprite& metasprite = sheet.metasprite(frame, shading);
        std::vector<Sprite> sprites;
        for (const auto& [y, x, layer] : metasprite.pieces) {
            sprites.push_back({host.placement->top() + y, host.placement->left() + x,
                               refer_to({&run, 1}, static_cast<int>(sprites.size()), host.palettes().first + layer)});
        }
        code.align(Oam::table_alignment);
        const Label table = oam.write_table(code, sprites), tiles = code.here();
        code.data(metasprite.tiles);
        const int before = code.cycles();
        loads.push_back(code.here());
        run.write_dma(code, tiles, metasprite.tile_count());
        oam.write_show(code, table);
        code.ret();
        slowest = std::max(slowest, code.cycles() - before);
    }
    const int before = code.cycles();
    const Label start = code.here(fmt::format("lambent_frame_{}", frame));
    for (const Label load : loads) {
        code.dec(B);
        code.jp(if_zero, load);
    }
    return {start, code.cycles() - before + slowest};
}

Label add_palette_tables(Program& program, const SpriteSheet& sheet, const Presets& presets, bool for_advance) {
    Code code(program, Region::rom0, most_layer_bytes);
    const Label tables = code.here();
    for (int preset = 0; preset < presets.size(); ++preset) {
        for (int level = 0; level <= SpriteLight::brightest; ++level) {
            code.align(most_layer_bytes);
            for (const Color15 color : sheet.palettes(presets[preset], presets.lcd(), level))
                code.word(for_advance ? advance_color(color) : color);
        }
    }
    return tables;
}

}  // namespace

EngineCode write_posed_sprite(const Host& host, const Oam& oam, const SpriteSheet& sheet, const Presets& presets) {
    Program& program = *host.program;
    const TileRun run = host.assign_sprite_tiles(sheet.most_tiles());
    ViewRoutines frames;
    for (int frame = 0; frame < sheet.frames(); ++frame) frames.add(write_frame(host, oam, sheet, run, frame));
    const Routine load = frames.define(host, "lambent_load_frame");
    const Label palettes = add_palette_tables(program, sheet, presets, false);
    const Label lights = add_page(program, "lambent_lights", [](int zenith) {
        return sprite_light_of({0, zenith}).byte();
    });

    EngineCode engine{.palettes = sheet.layers(), .most_tiles = sheet.most_tiles(), .presets = presets.size()};
    engine.start = define_routine(program, "lambent_start", [&](Code& code) {
        oam.write_install(code);
        oam.write_enable(code);
        fill_corrected_palettes(code, host.on_advance, nearest_color(presets.background(), presets.lcd()));
    });
    engine.draw = define_routine(program, "lambent_draw", [](Code& /*code*/) {});
    engine.mean_draw_cycles = engine.draw.cycles;
    engine.present = define_routine(program, "lambent_present", [&](Code& code) {
        code.ld(A, at(host.zenith));
        code.ld(L, A);
        code.ld(H, sm83::high(lights));
        code.ld(A, at_HL);
        code.push(AF);
        code.and_(0xF0);
        code.ld(HL, host.preset);
        code.or_(at_HL);
        code.swap(A);
        code.ld(L, A);
        code.ld(H, 0);
        for (int size = 1; size < most_layer_bytes; size *= 2) code.add(HL, HL);
        code.ld(DE, palettes);
        write_on_advance(code, host.on_advance,
                         [&] { code.ld(DE, add_palette_tables(program, sheet, presets, true)); });
        code.add(HL, DE);
        host.palettes().write_from_table(code, PaletteSet::sprites, sheet.layers());
        code.ld(A, at(host.azimuth));
        code.add(16);
        code.swap(A);
        code.rrca();
        code.ld(C, A);
        code.pop(AF);
        code.ld(E, A);
        write_shading(code, [&] { code.ld(A, C); });
        code.inc(A);
        code.ld(B, A);
        code.call(load);
    });
    return engine;
}

}  // namespace lambent::gbc
