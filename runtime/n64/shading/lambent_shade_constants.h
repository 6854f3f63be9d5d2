/* Numbers that the portable kernel and the RSP kernel share. Assembly includes this file too. */
#ifndef LAMBENT_SHADE_CONSTANTS_H
#define LAMBENT_SHADE_CONSTANTS_H

/* The cosines, in 127ths, between which the sun's encoded brightness is taken as straight. */
#define LAMBENT_RAMP_KNOTS 4, 18, 54, 127

/* Linear albedo is x^2 (a + x (b + c x)) for a stored albedo x: a least-squares fit, within 0.4 of a five-bit level. */
#define LAMBENT_DECODE_TERMS 12905, 29844, -9872

/* A five-bit sRGB level is the sum of weight * min(linear, knot): a fit to within 0.19 of a level. */
#define LAMBENT_ENCODE_KNOTS 61, 221, 570, 1292, 2533, 4608, 8192
#define LAMBENT_ENCODE_WEIGHTS 849, 281, 131, 70, 39, 26, 64

/* The RSP's inverse square root, times this, brings a vector to the length LAMBENT_UNIT, which is that times the root
 * of 32768. A larger factor would be more exact, and would leave more short vectors short: now, those under 0.12. */
#define LAMBENT_ROOT_FACTOR 22
#define LAMBENT_UNIT 3982
/* In 32768ths: turns a normal round, and gives it four times that length. */
#define LAMBENT_NORMAL_TO_GAP (-4 * LAMBENT_UNIT * 256 / 255)

/* An entry goes from light to shadow as the product of its plane and the sun falls from 0 to -1 / this. */
#define LAMBENT_SHADOW_SHARPNESS (LAMBENT_UNIT * 127.0 / 128 / 512)

#endif
