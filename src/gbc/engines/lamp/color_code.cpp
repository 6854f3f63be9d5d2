#include "gbc/engines/lamp/color_code.h"

#include <algorithm>

#include "gbc/advance.h"
#include "gbc/engines/shared/color/darkness.h"
#include "gbc/engines/shared/color/live_colors.h"

namespace lambent::gbc::lamp {
namespace {

// A white lamp is brighter than white ambient light, so its terms are stored at this share.
// The light makes up for that.
constexpr float lamp_term_share = 0.25F;
// Lamps start to fade at this much ambient light, and are gone by day.
constexpr float first_fading_ambient = 0.5F;

float lamp_share_under(float ambient) {
    const float day = srgb_to_linear(least_daylight / 255.F);
    return std::clamp((day - ambient) / (day - first_fading_ambient), 0.F, 1.F);
}

Bytes color_bytes(std::span<const Color15> colors) {
    Bytes bytes;
    for (const Color15 color : colors) bytes.insert(bytes.end(), {std::uint8_t(color & 255), std::uint8_t(color >> 8)});
    return bytes;
}

Bytes term_bytes(std::span<const Reflectance> colors, Lcd lcd) {
    Bytes bytes;
    for (const auto& [ambient, lamp] : colors) {
        const glm::vec3 of_lamp = unmixed(lamp, lcd) * lamp_strength * lamp_term_share;
        for (int channel = 0; channel < 3; ++channel) {
            bytes.push_back(darkness_of_share(of_lamp[channel]));
            bytes.push_back(darkness_of_share(unmixed(ambient, lcd)[channel]));
        }
    }
    return bytes;
}

// Takes the light's three amounts to what the stored terms need, and fades them as day nears.
void write_scale_light(Code& code, Label amounts) {
    const int white = darkness_of_share(1 / LiveColors::brightest), steps = darkness_of_share(first_fading_ambient);
    Bytes fades;
    for (int i = 0; i <= steps; ++i) fades.push_back(darkness_of_share(lamp_share_under(share_of_darkness(i))));
    code.ld(HL, amounts + 3);
    code.ld(A, at_HL_up);
    for (int i = 0; i < 2; ++i) {
        code.cp(at_HL);
        code.skip(if_no_carry, Runs::usually, [&] { code.ld(A, at_HL); });
        code.inc(HL);
    }
    code.sub(white);
    code.cp(steps);
    code.skip(if_carry, Runs::usually, [&] { code.ld(A, steps); });
    code.ld(HL, code.program().add_data("lambent_lamp_fades", Region::rom0, fades));
    add_to_pair(code, H, L);
    code.ld(B, at_HL);
    code.ld(HL, amounts);
    for (int channel = 0; channel < 3; ++channel) {
        code.ld(A, at_HL);
        // No light at all must stay none.
        code.inc(A);
        code.skip(if_zero, Runs::usually, [&] {
            code.sub(darkness_of_share(lamp_term_share) + 1);
            add_up_to_255(code, B);
            code.ld(at_HL, A);
        });
        code.inc(HL);
    }
}

// From the terms at HL to the colours at DE. It pauses after every few.
void write_light_colors(Code& code, const Workspace& work, const LiveColors& live, int count) {
    constexpr int colors_in_a_step = 4;
    const Label sums = work.program.add_data("lambent_lamp_sums", Region::rom0, darkness_sums(), 256);
    const Label left = work.reserve("colors_left"), top = work.program.label();
    store(code, left, count);
    code.place(top);
    code.push(DE);
    for_each_channel([&](int channel, auto amount) {
        code.ld(A, at(live.amounts() + channel));
        add_up_to_255(code, at_HL);
        code.inc(HL);
        code.ld(amount, A);
        code.ld(A, at(live.amounts() + (3 + channel)));
        add_up_to_255(code, at_HL);
        code.inc(HL);
        code.push(HL);
        code.ld(H, sm83::high(sums));
        write_sum(code, amount);
        code.ld(amount, A);
        code.pop(HL);
    });
    code.push(HL);
    live.write_output(code);
    code.pop(HL);
    code.pop(DE);
    for (const bool high : {false, true}) {
        high ? code.ld(A, B) : code.ld(A, C);
        code.ld(at_DE, A);
        code.inc(DE);
    }
    const Label done = work.program.label();
    code.ld(A, at(left));
    code.dec(A);
    code.ld(at(left), A);
    code.jr(if_zero, done);
    code.and_(colors_in_a_step - 1);
    code.skip(if_not_zero, Runs::rarely, [&] { work.host.write_pause(code); });
    code.jp(top);
    code.place(done);
}

}  // namespace

bool is_daylight(glm::vec3 ambient) {
    const Rgb8 bytes = to_rgb8(ambient);
    return std::min({bytes.r, bytes.g, bytes.b}) >= least_daylight;
}

glm::vec3 ambient_of_preset(const LampLight& light, int preset) {
    constexpr Rgb8 dusk{0x80, 0x70, 0x8C};
    return std::array{light.ambient, to_linear(dusk), glm::vec3(1)}.at(preset);
}

std::vector<Color15> colors_under(const LampMap& map, glm::vec3 ambient, glm::vec3 lamp) {
    lamp *= lamp_share_under(std::min({ambient.r, ambient.g, ambient.b}));
    std::vector<Color15> colors;
    for (const Reflectance& terms : is_daylight(ambient) ? map.lit.day_colors : map.lit.night_colors) {
        colors.push_back(nearest_color(terms.ambient * ambient + terms.lamp * lamp, map.lcd));
    }
    return colors;
}

ColorCode::ColorCode(const Workspace& work) : shown_by_day(work.reserve("shown_by_day")) {
    const Host& host = work.host;
    const LampMap& map = work.map;
    Program& program = work.program;
    const LightControls& controls = host.controls.value();
    const int palettes = map.palettes(), size = palettes * palette_size;
    const Label colors = work.reserve("colors", size), lit_for = work.reserve("lit_for", 2);
    const LiveColors live(host, {map.light.color / lamp_strength, map.light.ambient, map.lcd});

    Code code(program, Region::romx);
    const auto table = [&](const std::string& name, const Bytes& bytes) {
        const Label label = code.here("lambent_" + name);
        code.data(bytes);
        return label;
    };
    const Label night_terms = table("night_terms", term_bytes(map.lit.night_colors, map.lcd)),
                day_terms = table("day_terms", term_bytes(map.lit.day_colors, map.lcd));
    // Two lights are common enough to have exact colours: the export's own, and plain day.
    const auto exact_table = [&](const std::string& name, std::vector<Color15> exact) {
        const Label label = table(name, color_bytes(exact));
        std::ranges::transform(exact, exact.begin(), advance_color);
        if (host.on_advance) code.data(color_bytes(exact));
        return label;
    };
    const Label own = exact_table("own_colors", colors_under(map, map.light.ambient, map.light.color));
    const Label drawn = exact_table("drawn_colors", colors_under(map, glm::vec3(1), {}));

    const Label light = code.here("lambent_light_colors"), finish = program.label(), copy = program.label(),
                mixed = program.label();
    host.write_keep_stack(code);
    host.palettes().write_hold(code, PaletteSet::background, palettes);
    code.ld(A, at(work.day_phase));
    code.and_(2);
    code.ld(B, A);
    code.ld(HL, lit_for);
    code.xor_(at_HL);
    code.ld(at_HL, B);
    code.ld(C, A);
    code.inc(HL);
    code.ld(A, at(controls.changes));
    code.ld(D, at_HL);
    code.ld(at_HL, A);
    code.xor_(D);
    code.or_(C);
    code.jp(if_zero, finish);

    const bool own_is_day = is_daylight(map.light.ambient);
    code.ld(A, at(controls.given));
    code.ld(C, A);
    code.ld(A, B);
    code.xor_(own_is_day ? 2 : 0);
    code.or_(C);
    code.ld(HL, own);
    code.jr(if_zero, copy);
    code.bit(1, B);
    code.jr(if_zero, mixed);
    code.bit(LightControls::ambient_bit, C);
    code.jr(if_zero, mixed);
    code.ld(HL, controls.ambient);
    code.ld(A, at_HL_up);
    code.and_(at_HL);
    code.inc(HL);
    code.and_(at_HL);
    code.inc(A);
    code.jr(if_not_zero, mixed);
    code.ld(HL, drawn);
    code.place(copy);
    code.ld(DE, colors);
    code.ld(BC, size);
    write_on_advance(code, host.on_advance, [&] { code.add(HL, BC); });
    write_copy(code);
    code.jp(finish);

    code.place(mixed);
    live.write_prepare(code);
    write_scale_light(code, live.amounts());
    host.write_pause(code);
    code.ld(HL, night_terms);
    code.ld(A, at(lit_for));
    code.or_(A);
    code.skip(if_zero, Runs::rarely, [&] { code.ld(HL, day_terms); });
    code.ld(DE, colors);
    write_light_colors(code, work, live, 4 * palettes);
    code.place(finish);
    host.palettes().write_finish(code, PaletteSet::background, palettes);
    host.write_end_draw(code);

    Code stub(program, Region::rom0);
    draw = {stub.here("lambent_draw"), 4 * palettes * LiveColors::most_cycles / 2};
    host.banks().jump_far(stub, light);
    start = define_routine(program, "lambent_start_colors", [&](Code& first) {
        store(first, lit_for, 1);
        first.ld(at(shown_by_day), A);
        host.palettes().write_start(first, PaletteSet::background, palettes, colors);
    });
    present = define_routine(program, "lambent_show_colors", [&](Code& show) {
        show.ld(A, at(lit_for));
        show.ld(at(shown_by_day), A);
        show.ld(HL, colors);
        host.palettes().write_from_table(show, PaletteSet::background, palettes);
    });
}

}  // namespace lambent::gbc::lamp
