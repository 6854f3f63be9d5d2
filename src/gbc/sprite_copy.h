#pragma once

// Where things are in the record of one copy of a sprite, in work RAM. A game writes the animation, frame and flip.
namespace lambent::gbc::sprite_copy {

constexpr int animation = 0;  // from 1; 0 leaves the frame to the game
constexpr int playing = 1;
constexpr int frame = 2;
constexpr int flip = 3;    // as in a sprite's attributes
constexpr int asked = 4;   // the light, frame and flip of its list
constexpr int list = 7;    // points to its metasprite
constexpr int loaded = 9;  // the frame and shading of its tiles
constexpr int tile = 11;   // the first of those; then what turns that into the first of its other set
constexpr int ticks = 13;  // until the animation's next step, then a pointer to that
constexpr int size = 16;

constexpr int flip_x_bit = 5, flip_y_bit = 6;

}  // namespace lambent::gbc::sprite_copy
