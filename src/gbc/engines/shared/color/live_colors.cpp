#include "gbc/engines/shared/color/live_colors.h"

#include "gbc/advance.h"
#include "gbc/engines/shared/color/darkness.h"
#include "gbc/engines/shared/color/light_tables.h"

namespace lambent::gbc {
namespace {

int darkness_of_srgb(int byte) { return darkness_of_share(srgb_to_linear(static_cast<float>(byte) / 255)); }

// What makes a share's darkness an amount's, and the same for a share that brightness has multiplied.
const int amount_offset = darkness_of_share(1 / LiveColors::brightest);
const int brightened_offset = amount_offset - darkness_of_srgb(LightControls::plain_brightness);
// An environment may be brighter than white, so its shares are held as amounts, and the light has no offset.
const int environment_offset = brightened_offset;

// With H on the page of levels.
void write_pack(Code& code) {
    code.ld(L, E);
    code.ld(A, at_HL);
    code.add(A);
    code.add(A);
    code.ld(B, A);
    code.ld(L, D);
    code.ld(A, at_HL);
    code.swap(A);
    code.rlca();
    code.ld(D, A);
    code.and_(3);
    code.or_(B);
    code.ld(B, A);
    code.ld(A, D);
    code.and_(0xE0);
    code.ld(L, C);
    code.or_(at_HL);
    code.ld(C, A);
}

}  // namespace

const int LiveColors::environment_excess = darkness_of_share(1 / LightTables::brightest) - environment_offset;

OwnLight OwnLight::of(const Presets& presets) {
    if (presets[0].environment) return {.lcd = presets.lcd(), .is_environment = true};
    return {presets[0].lights[0].color, presets[0].ambient, presets.lcd()};
}

LiveColors::LiveColors(const Host& host, const OwnLight& own)
    : host_(&host),
      own_(own),
      amounts_(host.program->reserve("lambent_amounts", Region::wram, 6)),
      other_(host.program->reserve("lambent_other_light", Region::wram, 3)) {
    Program& program = *host.program;
    const Label sums = program.add_data("lambent_live_sums", Region::rom0, darkness_sums(), 256);
    const auto level_of = [&](int darkness) { return channel_level(brightest * share_of_darkness(darkness), own.lcd); };
    prepare_ = define_prepare(program);
    arrive_ = define_routine(program, "lambent_live_arrive", [&](Code& code) {
        code.ld(H, sm83::high(sums));
        for_each_channel([&](int channel, auto amount) {
            code.ld(A, at(amounts_ + channel));
            add_up_to_255(code, amount);
            code.ld(amount, A);
            code.ld(A, at(amounts_ + (3 + channel)));
            write_sum(code, amount);
            code.ld(amount, A);
        });
    });
    const auto define_add = [&](std::string name, Label light) {
        return define_routine(program, std::move(name), [&](Code& code) {
            code.ld(H, sm83::high(sums));
            for_each_channel([&](int channel, auto amount) {
                code.ld(A, at(light + channel));
                add_up_to_255(code, B);
                write_sum(code, amount);
                code.ld(amount, A);
            });
        });
    };
    highlight_ = define_add("lambent_live_highlight", amounts_);
    add_other_ = define_add("lambent_live_add", other_);
    multiply_ = define_routine(program, "lambent_live_multiply", [&](Code& code) {
        const auto multiply = [&](auto amount, auto albedo) {
            code.ld(A, amount);
            add_up_to_255(code, albedo);
            code.ld(amount, A);
        };
        multiply(C, H);
        multiply(D, L);
        multiply(E, B);
    });
    output_ = define_routine(program, "lambent_live_output", [&](Code& code) {
        code.ld(H, sm83::high(add_page(program, "lambent_live_levels", level_of)));
        write_on_advance(code, host.on_advance, [&] {
            code.ld(H,
                    sm83::high(add_page(program, {}, [&](int darkness) { return advance_level(level_of(darkness)); })));
        });
        write_pack(code);
    });
}

Routine LiveColors::define_prepare(Program& program) const {
    const LightControls& controls = *host_->controls;
    const Label shares = add_page(program, "lambent_live_shares", darkness_of_srgb);
    return define_routine(program, "lambent_live_prepare", [&](Code& code) {
        const auto look_up = [&](Value byte, auto darkness) {
            code.ld(A, at(byte));
            code.ld(L, A);
            code.ld(darkness, at_HL);
        };
        // B holds what to add.
        const auto take = [&](Label setting, int bit, glm::vec3 own, Value amounts) {
            for_each_channel([&](int channel, auto share) { code.ld(share, darkness_of_share(own[channel])); });
            code.ld(A, at(controls.given));
            code.bit(bit, A);
            code.skip(if_zero, Runs::usually,
                      [&] { for_each_channel([&](int channel, auto share) { look_up(setting + channel, share); }); });
            for_each_channel([&](int channel, auto share) {
                code.ld(A, share);
                add_up_to_255(code, B);
                code.ld(at(amounts + channel), A);
            });
        };
        code.ld(H, sm83::high(shares));
        look_up(controls.brightness, A);
        if (!own_.is_environment) add_up_to_255(code, brightened_offset);
        code.ld(B, A);
        take(controls.light, LightControls::light_bit, own_.light, amounts_);
        code.ld(B, amount_offset);
        take(controls.ambient, LightControls::ambient_bit, own_.ambient, amounts_ + 3);
    });
}

void LiveColors::write_ask(Code& code) const {
    code.ld(A, at(host_->controls->given));
    code.or_(A);
}

void LiveColors::write_add_light(Code& code, glm::vec3 color) const {
    code.ld(HL, other_);
    for (int channel = 0; channel < 3; ++channel) {
        code.ld(A, darkness_of_share(color[channel] / brightest));
        code.ld(at_HL_up, A);
    }
    code.call(add_other_);
}

void LiveColors::write_multiply(Code& code, glm::vec3 albedo) const {
    code.ld(HL, darkness_of_share(albedo.r) << 8 | darkness_of_share(albedo.g));
    code.ld(B, darkness_of_share(albedo.b));
    code.call(multiply_);
}

void LiveColors::write_diffuse(Code& code, glm::vec3 shares) const {
    if (own_.is_environment) shares *= share_of_darkness(environment_offset);
    for_each_channel([&](int channel, auto share) { code.ld(share, darkness_of_share(shares[channel])); });
}

void LiveColors::write_color(Code& code, const ColorTerms& terms) const {
    if (terms.fixed) return code.ld(BC, *terms.fixed);
    write_diffuse(code, terms.diffuse);
    write_arrive(code);
    write_multiply(code, unmixed(terms.albedo, own_.lcd));
    if (terms.highlight > 0) {
        code.ld(B, darkness_of_share(terms.highlight));
        write_highlight(code);
    }
    write_output(code);
}

}  // namespace lambent::gbc
