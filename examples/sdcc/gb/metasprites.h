// The same for metasprites.
#ifndef METASPRITES_H
#define METASPRITES_H

#include <stdint.h>

typedef struct metasprite_t {
    int8_t dy, dx;
    uint8_t dtile, props;
} metasprite_t;

// Returns how many sprites it took.
uint8_t move_metasprite_ex(const metasprite_t* metasprite, uint8_t base_tile, uint8_t base_prop, uint8_t base_sprite,
                           uint8_t x, uint8_t y);
void hide_sprites_range(uint8_t from, uint8_t to);

#endif
