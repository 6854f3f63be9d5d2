#pragma once

#include "gbc/engine.h"
#include "gbc/engines/sprite/sprite_sheet.h"

namespace lambent::gbc {

// Sprites whose tiles change with the light's direction. A host that keeps OAM is offered copies, each with its own
// frame, flip and light; any other shows one, in its pose. The presets and the host's placement must outlive the
// result.
BuiltEngine add_sprite_engine(const Host& host, const Presets& presets, const SpriteOptions& options,
                              std::span<const Rgb8> locked);

// The light on the one sprite that a pose shows. It fades as it goes behind.
SpriteLight sprite_light_of(LightAngles light);

// shading_of on the console: from a light in E, to A. `write_direction` leaves the direction in A's low three bits.
void write_shading(Code& code, const std::function<void()>& write_direction);

// The two ways.
EngineCode write_posed_sprite(const Host& host, const Oam& oam, const SpriteSheet& sheet, const Presets& presets);
EngineCode write_sprite_copies(const Host& host, const SpriteSheet& sheet, const Presets& presets,
                               const SpriteOptions& options);

}  // namespace lambent::gbc
