#include "gbc/engines/sprite/sprite.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"

namespace lambent::gbc {
namespace {

constexpr int overhead_zenith = 12, side_zenith = 64, rear_zenith = 128;

}  // namespace

SpriteLight sprite_light_of(LightAngles light) {
    const int behind = std::clamp(light.zenith, side_zenith, rear_zenith) - side_zenith;
    return {(light.azimuth + 16) / 32 % SpriteLight::directions, light.zenith < overhead_zenith,
            SpriteLight::brightest - behind * SpriteLight::brightest / (rear_zenith - side_zenith)};
}

void write_shading(Code& code, const std::function<void()>& write_direction) {
    const Label end = code.program().label();
    code.ld(A, E);
    code.cp(SpriteLight{.level = least_directed_level}.byte());
    code.ld(A, overhead_shading);
    code.jr(if_carry, end);
    code.bit(3, E);
    code.jr(if_not_zero, end);
    write_direction();
    code.and_(SpriteLight::directions - 1);
    code.place(end);
}

BuiltEngine add_sprite_engine(const Host& host, const Presets& presets, const SpriteOptions& options,
                              std::span<const Rgb8> locked) {
    // Copies need two sets of palettes between them, or none could be darker than another.
    const int sets = options.shares_palettes || options.copies > 1 ? 2 : 1, most_layers = host.palettes().count / sets;
    std::vector<SpriteColor> given;
    for (const Rgb8 color : options.colors)
        given.push_back({.albedo = to_linear(color), .unlit = std::ranges::count(locked, color) > 0});
    const std::optional<int> layers =
        given.empty() ? options.layers : static_cast<int>(given.size()) / colors_in_a_layer;
    if (layers.value_or(1) > most_layers) {
        throw Error(fmt::format("it needs {} palettes, and has {}", sets * layers.value_or(1), host.palettes().count),
                    "give it more with --palettes or --palette-count, or give it fewer --layers or --copies");
    }
    const auto sheet =
        std::make_shared<const SpriteSheet>(*host.placement, options.tall ? 16 : 8, layers, most_layers, given);
    const std::unique_ptr<Oam> oam = host.make_oam();
    BuiltEngine built{oam ? write_posed_sprite(host, *oam, *sheet, presets)
                          : write_sprite_copies(host, *sheet, presets, options)};
    built.code.uses_sprites = true;
    for (const SpriteColor& color : sheet->colors()) built.sprite_colors.push_back(to_rgb8(color.albedo));
    built.predict = [sheet, &presets, placement = host.placement](const Pose& pose) {
        const SpriteLight light = sprite_light_of(pose.light);
        const std::vector<Color15> colors = sheet->palettes(presets[pose.preset], presets.lcd(), light.level);
        const SpritePixels& pixels = sheet->pixels(pose.view, shading_of(light));
        Grid<Color15> screen(screen_width, screen_height, nearest_color(presets.background(), presets.lcd()));
        for (int i = 0; i < std::ssize(pixels.cells); ++i) {
            if (pixels.cells[i] == clear_pixel) continue;
            screen(placement->left() + i % pixels.width, placement->top() + i / pixels.width) =
                colors[pixels.cells[i] + pixels.cells[i] / colors_in_a_layer + 1];
        }
        return screen;
    };
    built.report.say("sprites",
                     fmt::format("{} for a frame at most, {} side by side, in {} layer{}", sheet->most_sprites(),
                                 sheet->most_side_by_side(), sheet->layers(), sheet->layers() == 1 ? "" : "s"));
    built.report.record("sprites", sheet->most_sprites());
    built.report.record("layers", sheet->layers());
    return built;
}

}  // namespace lambent::gbc
