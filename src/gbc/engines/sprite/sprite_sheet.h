#pragma once

#include "base/artifacts.h"
#include "gbc/engines/sprite/sprite_colors.h"

namespace lambent::gbc {

// One frame in one shading, as hardware sprites. Their tiles follow one another in the same order.
struct Metasprite {
    struct Piece {
        int y = 0, x = 0;  // of its top left corner, in the frame
        int layer = 0;

        bool operator==(const Piece&) const = default;
    };
    std::vector<Piece> pieces;
    Bytes tiles;

    bool operator==(const Metasprite&) const = default;
    int tile_count() const { return static_cast<int>(tiles.size()) / block_size; }
};

// A subject's frames, cut into sprites. It holds no code, and knows no host.
class SpriteSheet {
public:
    // Sprites are 8 or 16 pixels high. Unless `layers` is given, it takes what the art needs and the hardware allows,
    // up to `most_layers`. Throws an Error if the hardware cannot show a frame.
    SpriteSheet(const Placement& placement, int sprite_height, std::optional<int> layers, int most_layers,
                std::span<const SpriteColor> given_colors = {});

    glm::ivec2 size() const { return {pixels(0, 0).width, pixels(0, 0).height}; }
    int sprite_height() const { return sprite_height_; }
    int frames() const { return static_cast<int>(metasprites_.size()); }
    int layers() const { return layers_; }
    // Three for each layer.
    const std::vector<SpriteColor>& colors() const { return shaded_.colors; }
    const SpritePixels& pixels(int frame, int shading) const { return shaded_.frames[frame][shading]; }
    const Metasprite& metasprite(int frame, int shading) const { return metasprites_[frame][shading]; }

    int most_sprites() const { return most_sprites_; }
    int most_side_by_side() const { return most_side_by_side_; }
    int most_tiles() const { return most_sprites_ * sprite_height_ / 8; }

    // Four colours for each layer, at one level of light.
    std::vector<Color15> palettes(const Lighting& lighting, Lcd lcd, int level) const;

private:
    void cut(const Placement& placement, int layers, std::span<const SpriteColor> given_colors);

    int sprite_height_, layers_ = 0, most_sprites_ = 0, most_side_by_side_ = 0;
    ShadedFrames shaded_;
    std::vector<std::array<Metasprite, sprite_shadings>> metasprites_;
};

}  // namespace lambent::gbc
