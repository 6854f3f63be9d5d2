#include "gbc/engines/sprite/copy_palettes.h"

#include <algorithm>

#include "gbc/engines/shared/color/darkness.h"

namespace lambent::gbc {
namespace {

constexpr int no_level = 255;

Label add_level_table(Program& program, auto byte_at) {
    Bytes bytes;
    for (int level = 0; level <= SpriteLight::brightest; ++level) bytes.push_back(byte_at(level));
    return program.add_data({}, Region::rom0, bytes);
}

// From the level in A to the colours at `target`, in the game's light.
void write_live_set(Code& code, const LiveColors& live, const SpriteSheet& sheet, Lcd lcd, Label target) {
    write_index(code, add_level_table(code.program(), [](int level) {
                    return darkness_of_share(SpriteLight{.level = level}.share());
                }));
    code.ld(C, at_HL);
    code.ld(D, C);
    code.ld(E, C);
    live.write_arrive(code);
    for (int i = 0; i < std::ssize(sheet.colors()); ++i) {
        const SpriteColor& color = sheet.colors()[i];
        code.push(BC);
        code.push(DE);
        if (color.unlit) {
            code.ld(BC, nearest_color(color.albedo, lcd));
        } else {
            live.write_multiply(code, unmixed(color.albedo, lcd));
            if (color.glow > 0) {
                code.ld(B, 0);
                live.write_add_light(code, unmixed(color.albedo * color.glow, lcd));
            }
            live.write_output(code);
        }
        code.ld(HL, target + 2 * (i + i / colors_in_a_layer + 1));
        code.ld(A, C);
        code.ld(at_HL_up, A);
        code.ld(at_HL, B);
        code.pop(DE);
        code.pop(BC);
    }
}

}  // namespace

CopyPalettes::CopyPalettes(const Host& host, const SpriteSheet& sheet, const Presets& presets,
                           const SpriteOptions& options)
    : host_(&host),
      sheet_(&sheet),
      presets_(&presets),
      sets_(std::min(host.palettes().count / sheet.layers(), options.shares_palettes ? palette_count : options.copies)),
      follow_copies_(sets_ == options.copies && !options.shares_palettes),
      colors_(host.program->reserve("lambent_colors", Region::wram, sets_ * set_size())),
      levels_(host.program->reserve("lambent_levels_asked", Region::wram, sets_)),
      lit_levels_(host.program->reserve("lambent_levels_lit", Region::wram, sets_)),
      seen_changes_(host.program->reserve("lambent_seen_changes", Region::wram, 1)) {
    if (host.controls) live_.emplace(host, OwnLight::of(presets));
}

int CopyPalettes::level_of(int set) const {
    return follow_copies_ ? SpriteLight::brightest : (2 * set * SpriteLight::brightest + sets_ - 1) / (2 * (sets_ - 1));
}

void CopyPalettes::write_choose(Code& code) const {
    if (!follow_copies_) {
        write_index(code, add_level_table(code.program(), [&](int level) {
                        const int set =
                            (2 * level * (sets_ - 1) + SpriteLight::brightest) / (2 * SpriteLight::brightest);
                        return set * sheet_->layers();
                    }));
        return code.ld(A, at_HL);
    }
    code.push(AF);
    code.ld(A, D);
    write_index(code, levels_);
    code.pop(AF);
    code.cp(at_HL);
    code.skip(if_zero, Runs::usually, [&] {
        code.ld(at_HL, A);
        host_->write_ask_to_draw(code);
    });
    code.ld(A, D);
    for (int layer = 1; layer < sheet_->layers(); ++layer) code.add(D);
}

// From the level in A to the set at DE.
Routine CopyPalettes::define_light_set() const {
    Program& program = *host_->program;
    Code table(program, Region::rom0);
    const Label own_colors = table.here("lambent_palettes");
    for (int level = 0; level <= SpriteLight::brightest; ++level) {
        for (const Color15 color : sheet_->palettes((*presets_)[0], presets_->lcd(), level)) table.word(color);
    }
    Code code(program, Region::rom0);
    const Label start = code.here("lambent_light_set"), in_game_light = program.label();
    code.ld(C, A);
    if (live_) {
        live_->write_ask(code);
        code.jr(if_not_zero, in_game_light);
    }
    code.ld(A, C);
    for (int size = 1; size < palette_size; size *= 2) code.add(A);
    code.ld(C, A);
    code.ld(B, 0);
    code.ld(HL, own_colors);
    for (int layer = 0; layer < sheet_->layers(); ++layer) code.add(HL, BC);
    const Label copy = code.here();
    for (int byte = 0; byte < set_size(); ++byte) {
        code.ld(A, at_HL_up);
        code.ld(at_DE, A);
        code.inc(DE);
    }
    code.ret();
    const Routine routine{start, code.cycles()};
    if (!live_) return routine;

    const Label fresh = program.reserve("lambent_fresh_colors", Region::wram, set_size());
    code.place(in_game_light);
    host_->write_pause(code);
    code.ld(A, C);
    code.push(DE);
    write_live_set(code, *live_, *sheet_, presets_->lcd(), fresh);
    code.pop(DE);
    code.ld(HL, fresh);
    code.jp(copy);
    return routine;
}

Routine CopyPalettes::define_draw() const {
    const Routine light_set = define_light_set();
    const int palettes = sets_ * sheet_->layers();
    Code code(*host_->program, Region::romx);
    const Label start = code.here("lambent_light_sets");
    host_->write_keep_stack(code);
    host_->palettes().write_hold(code, PaletteSet::sprites, palettes);
    if (live_) {
        code.ld(A, at(host_->controls->changes));
        code.ld(HL, seen_changes_);
        code.cp(at_HL);
        code.skip(if_zero, Runs::rarely, [&] {
            code.ld(at_HL, A);
            code.ld(HL, lit_levels_);
            code.ld(A, no_level);
            for (int set = 0; set < sets_; ++set) code.ld(at_HL_up, A);
            live_->write_prepare(code);
            host_->write_pause(code);
        });
    }
    for (int set = 0; set < sets_; ++set) {
        code.ld(A, at(levels_ + set));
        code.ld(HL, lit_levels_ + set);
        code.cp(at_HL);
        code.skip(if_zero, Runs::usually, [&] {
            code.ld(at_HL, A);
            code.ld(DE, colors_ + set * set_size());
            code.call(light_set);
        });
    }
    host_->palettes().write_finish(code, PaletteSet::sprites, palettes);
    host_->write_end_draw(code);

    Code entry(*host_->program, Region::rom0);
    const Label draw = entry.here("lambent_draw");
    host_->banks().jump_far(entry, start);
    return {draw, entry.cycles() + code.cycles()};
}

EngineCode CopyPalettes::write_engine(const std::function<void(Code&)>& at_start) const {
    Program& program = *host_->program;
    const int room = host_->allowed.interrupt_room, palettes = sets_ * sheet_->layers();
    EngineCode engine{.draw = define_draw(),
                      .stack_top = program.reserve("lambent_stack", Region::wram, room) + room,
                      .palettes = palettes};
    engine.mean_draw_cycles = engine.draw.cycles;
    engine.takes_direction = false;
    engine.present = define_routine(program, "lambent_present", [&](Code& code) {
        code.ld(HL, colors_);
        host_->palettes().write_from_table(code, PaletteSet::sprites, palettes);
    });
    engine.start = define_routine(program, "lambent_start", [&](Code& code) {
        host_->palettes().write_start(code, PaletteSet::sprites, palettes, colors_);
        for (int set = 0; set < sets_; ++set) {
            store(code, levels_ + set, level_of(set));
            store(code, lit_levels_ + set, no_level);
        }
        if (live_) {
            code.ld(A, at(host_->controls->changes));
            code.dec(A);
            code.ld(at(seen_changes_), A);
        }
        at_start(code);
    });
    return engine;
}

}  // namespace lambent::gbc
