#pragma once

// Where things are in the record of one copy of a sprite, in work RAM. A game writes the animation, frame and flip.
namespace lambent::gbc::sprite_copy {

constexpr int animation = 0;  // from 1; 0 leaves the frame to the game
constexpr int playing = 1;
constexpr int ticks = 2;  // until the animation's next step
constexpr int frame = 3;
constexpr int flip = 4;     // as in a sprite's attributes
constexpr int asked = 5;    // the light, frame and flip of its list
constexpr int list = 8;     // points to its metasprite
constexpr int loaded = 10;  // the frame and shading of its tiles
constexpr int tile = 12;    // the first of those; then what turns that into the first of its other set
constexpr int step = 14;    // points to the animation's next, or into page 0 for its first
constexpr int size = 16;

constexpr int flip_x_bit = 5, flip_y_bit = 6;

}  // namespace lambent::gbc::sprite_copy
