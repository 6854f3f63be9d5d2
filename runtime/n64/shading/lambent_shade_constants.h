/* Numbers that the portable kernel and the RSP kernel share. Assembly includes this file too. */
#ifndef LAMBENT_SHADE_CONSTANTS_H
#define LAMBENT_SHADE_CONSTANTS_H

/* The cosines, in 127ths, between which the sun's encoded brightness is taken as straight. */
#define LAMBENT_RAMP_KNOTS 4, 18, 54, 127

/* Linear albedo is x^2 (a + x (b + c x)) for a stored albedo x: a least-squares fit, within 0.4 of a five-bit level. */
#define LAMBENT_DECODE_TERMS 12905, 29844, -9872

/* A five-bit sRGB level is the sum of weight * min(linear, knot): a least-squares fit, within 0.15 of a level. */
#define LAMBENT_ENCODE_KNOTS 54, 161, 401, 873, 1679, 3008, 5087, 8192
#define LAMBENT_ENCODE_WEIGHTS 795, 300, 159, 82, 49, 32, 21, 62

/* Newton steps towards unit length. Each lengthens a short vector by half, so six serve down to a length of 0.15. */
#define LAMBENT_TARGET_STEPS 6
#define LAMBENT_HALF_VECTOR_STEPS 3

#endif
