// The same for the Game Boy Color's.
#ifndef CGB_H
#define CGB_H

#include <stdint.h>

#define RGB(r, g, b) ((r) | (g) << 5 | (b) << 10)
typedef uint16_t palette_color_t;

void cpu_fast(void);
void set_sprite_palette(uint8_t first, uint8_t count, const palette_color_t* colors);

#endif
