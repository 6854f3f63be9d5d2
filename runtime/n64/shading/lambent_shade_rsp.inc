/* The kernels of lambent_shade.c for the RSP, eight entries at a time, as a routine that can lie anywhere.
 *
 * Define BUFFER_BLOCKS and include this file. Then place the macros lambent_constants and lambent_shade_jobs, and run
 * into the latter with the five registers below. It keeps the scalar registers from 24 to 30. */
#include "lambent_shade_constants.h"
#include "rsp_vector.inc"

#define next_job $10  /* the address in RAM of the first lambent_job */
#define jobs_end $20  /* where to stop, unless a job with no blocks comes sooner */
#define constants $21 /* in data memory, aligned to 16 bytes */
#define work $22      /* likewise: WORK_BYTES of it */
#define finished $23  /* where to jump at the end */
CONSTANTS = 21
WORK = 22

/* Working memory. */
JOB = 0
JOB_BYTES = 160
LIGHTING = JOB + 16
LAMP_COUNT = LIGHTING + 14
HIGHLIGHT = LIGHTING + 46
EYE = LIGHTING + 48
SOURCES = LIGHTING + 64
BUFFER = JOB + JOB_BYTES

/* A lambent_block. */
NORMAL = 0
ALBEDO = 96
OPAQUE = 144
POSITION = 160
HORIZON = 208
BLOCK_BYTES = 272
WORK_BYTES = BUFFER + BUFFER_BLOCKS * BLOCK_BYTES

/* Scalar registers that vector loads and stores use as bases. */
HALVES = 4 /* the entries' 16-bit channels */
BYTES = 5  /* their 8-bit channels */
COLORS = 6 /* colours overwrite blocks that are finished with */
SOURCE = 7
#define halves $4
#define bytes $5
#define colors $6
#define source $7
#define scratch $8
#define shadows $9
#define blocks $11
#define palette $12
#define blocks_left $13
#define chunk $14
#define chunk_end $15
#define highlight $16
#define last_source $17
#define lamp_count $18
#define second_half $19

/* Vector registers that hold constants, and their lanes. */
ZERO = 0
UNIT = 1 /* 1 in every lane */
K = 2
K_2048 = 0; K_64 = 1; K_2 = 2; K_512 = 3; K_31 = 4; K_16 = 5; K_LOWEST = 6; K_HIGHEST = 7
J = 3
J_DECODE = 0; J_128 = 3; J_256 = 4; J_ROOT = 5; J_TO_GAP = 6; J_4 = 7
KNOTS = 4
KNOTS_8 = 7 /* in the full kernel */
WEIGHTS = 5

/* Vector registers of both kernels. Those of three components take three numbers. */
SUN = 6     /* the first 16 bytes of the lighting */
RAMP_RG = 7 /* the next */
RAMP_B = 8  /* the next, with ambient and highlight */
LEVEL = 9
N = 12
TARGET = 27 /* a lambent_source */
SHARE = 28  /* of its light that arrives */

.macro lambent_constants
        .half 2048, 64, 2, 512, 31, 16, -32768, 32767
        .half LAMBENT_DECODE_TERMS, 128, 256, LAMBENT_ROOT_FACTOR, LAMBENT_NORMAL_TO_GAP, 4
        .half LAMBENT_ENCODE_KNOTS, 8 /* KNOTS_8 */
        .half LAMBENT_ENCODE_WEIGHTS, 0
        .half LAMBENT_RAMP_KNOTS, 1, 0, 0, 0
.endm

/* Moves `scratch` + 1 bytes, and waits for them. */
.macro transfer length_register, near, far
        mtc0    \near, $0
        mtc0    \far, $1
        mtc0    scratch, \length_register
9:      mfc0    scratch, $6
        bnez    scratch, 9b
        nop
.endm
#define READ $2
#define WRITE $3

.macro dot result, a, b
        vmulf   \result, \a, \b
        vmacf   \result, \a+1, \b+1
        vmacf   \result, \a+2, \b+2
.endm

/* Packs LEVEL, and `opaque` as luv loads it, into RGBA5551. */
.macro store_colors offset, opaque
        vmudn   LEVEL, LEVEL, K, K_2048
        vmadl   LEVEL, \opaque, K, K_512
        vmadn   LEVEL, LEVEL+1, K, K_64
        vmadn   LEVEL, LEVEL+2, K, K_2
        sqv     LEVEL, \offset, COLORS
.endm

/* The sun kernel. */
A = 15
COSINE = 18 /* four registers: the cosine, cut off at each knot */
LIGHT = 22
MASK = 25
BASE_SCALE = 26
LOWEST = 29

.macro ramp channel, weights, first
        vmulf   LIGHT+\channel, BASE_SCALE, SUN, 4+\channel
        .irp k, 3, 0, 1, 2
        vmacf   LIGHT+\channel, COSINE+\k, \weights, \first+\k
        .endr
.endm

.macro sun_half half
        lqv     N, NORMAL+16*\half, HALVES
        beqz    shadows, 2f
        lqv     N+1, NORMAL+32+16*\half, HALVES
        bal     sunshine
        addiu   bytes, halves, 8*\half
2:      lqv     N+2, NORMAL+64+16*\half, HALVES
        .irp i, 0, 1, 2
        luv     A+\i, ALBEDO+16*\i+8*\half, HALVES
        .endr
        luv     MASK, OPAQUE+8*\half, HALVES
        vmudn   COSINE+3, N, SUN, 0
        vmadn   COSINE+3, N+1, SUN, 1
        vmadn   COSINE+3, N+2, SUN, 2
        vmacu   COSINE+3, LOWEST, SUN, 3 /* removes the normals' bias, and clamps at 0 */
        vmulf   COSINE+3, COSINE+3, SHARE
        vmudh   COSINE+3, COSINE+3, K, K_16
        .irp k, 0, 1, 2
        vlt     COSINE+\k, COSINE+3, KNOTS, \k
        .endr
        ramp    0, RAMP_RG, 0
        ramp    1, RAMP_RG, 4
        ramp    2, RAMP_B, 0
        .irp i, 0, 1, 2
        vmudm   LEVEL+\i, A+\i, LIGHT+\i
        vmacu   LEVEL+\i, LOWEST, UNIT /* subtracts 1, and clamps at 0 */
        .endr
        .irp i, 0, 1, 2
        vlt     LEVEL+\i, LEVEL+\i, K, K_31
        .endr
        store_colors 16*\half, MASK
.endm

/* The full kernel. */
P = LEVEL /* free until the lights have been summed */
TO_EYE = 15
REFLECTED = 18
V = 21
ARRIVING = 24
T = 29
U = 30
ROOT = RAMP_RG /* which only the sun kernel reads */
TIGHTNESS = 31 /* with the eye's target */
CUT = N /* seven registers, free once the lights are summed: the linear colour, cut off at each knot */

/* For red, green and blue. The last operand is three registers too, or else a lane, or with a step three lanes. */
.macro each_channel operation, result, a, b, lane=-8, step=0
    .irp i, 0, 1, 2
    .if \lane == -8
        \operation \result+\i, \a+\i, \b+\i
    .else
        \operation \result+\i, \a+\i, \b, \lane+\step*\i
    .endif
    .endr
.endm

/* Adds T times the source's colour. */
.macro add_light sum
    .irp i, 0, 1, 2
        vmulf   U, T, TARGET, 4+\i
        vmadh   \sum+\i, \sum+\i, UNIT
    .endr
.endm

/* lambent_normalize, on V, but for the last multiplication. */
.macro start_normalizing
        dot     T, V, V
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        vrsql   U, \i, T, \i
        vrsqh   ROOT, \i, ZERO, 0
    .endr
        vmudn   U, U, J, J_ROOT
        vmadh   U, ROOT, J, J_ROOT
        vmulf   V, V, U
        vmulf   V+1, V+1, U
.endm

        .set noreorder
        .set noat

.macro lambent_shade_jobs
        ctc2    $0, $0 /* vadd adds the carry flags, whatever left them */
        lqv     K, 0x00, CONSTANTS
        lqv     J, 0x10, CONSTANTS
        lqv     WEIGHTS, 0x30, CONSTANTS
        lqv     UNIT, 0x40, CONSTANTS
        vxor    ZERO, ZERO, ZERO
        vor     UNIT, ZERO, UNIT, 4
        vrsqh   T, 0, ZERO, 0 /* each root leaves the high half of the next input at 0; Mupen64Plus has no vrsq */

start_job:
        beq     next_job, jobs_end, 2f
        li      scratch, JOB_BYTES - 1
        transfer READ, work, next_job
        lw      blocks_left, JOB + 8(work)
        addiu   next_job, next_job, JOB_BYTES
        bnez    blocks_left, 1f
        lw      blocks, JOB(work)
2:      jr      finished
        nop
1:      lw      palette, JOB + 4(work)
        lh      highlight, HIGHLIGHT(work)
        lh      lamp_count, LAMP_COUNT(work)
        lh      shadows, SOURCES + 6(work)
        lqv     TARGET, SOURCES, WORK
        lqv     SUN, LIGHTING, WORK
        lqv     RAMP_RG, LIGHTING + 16, WORK
        lqv     RAMP_B, LIGHTING + 32, WORK

start_chunk:
        sltiu   scratch, blocks_left, BUFFER_BLOCKS
        bnez    scratch, 1f
        move    chunk, blocks_left
        li      chunk, BUFFER_BLOCKS
1:      sll     scratch, chunk, 4 /* BLOCK_BYTES is 16 * 17 */
        addu    scratch, scratch, chunk
        sll     chunk_end, scratch, 4
        addiu   scratch, chunk_end, -1
        addiu   halves, work, BUFFER
        transfer READ, halves, blocks
        addu    blocks, blocks, chunk_end
        addu    chunk_end, chunk_end, halves
        or      scratch, highlight, lamp_count
        bnez    scratch, full_kernel
        addiu   colors, work, BUFFER

/* The sun kernel. */
        lqv     KNOTS, 0x40, CONSTANTS
        vor     BASE_SCALE, ZERO, K, K_2048
        vor     SHARE, ZERO, K, K_HIGHEST
        vor     LOWEST, ZERO, K, K_LOWEST
        vmudh   KNOTS, KNOTS, K, K_16
1:      sun_half 0
        sun_half 1
        addiu   halves, halves, BLOCK_BYTES
        bne     halves, chunk_end, 1b
        addiu   colors, colors, 32

finish_chunk:
        subu    blocks_left, blocks_left, chunk
        sll     chunk, chunk, 5
        addiu   scratch, chunk, -1
        addiu   colors, work, BUFFER
        transfer WRITE, colors, palette
        bnez    blocks_left, start_chunk
        addu    palette, palette, chunk
        b       start_job
        nop

full_kernel:
        lqv     KNOTS, 0x20, CONSTANTS
        lqv     TIGHTNESS, EYE, WORK
        sll     last_source, lamp_count, 4
        addu    last_source, last_source, work
        addiu   last_source, last_source, SOURCES
        move    bytes, halves
        li      second_half, 0

full_half:
        .irp i, 0, 1, 2
        lpv     P+\i, POSITION+16*\i, BYTES
        .endr
        .irp i, 0, 1, 2
        lqv     N+\i, NORMAL+32*\i, HALVES
        vmudh   V+\i, UNIT, TIGHTNESS, \i
        vmacf   V+\i, P+\i, TIGHTNESS, 3
        .endr
        .irp i, 0, 1, 2
        vmudn   N+\i, N+\i, J, J_128
        .endr
        beqz    shadows, 1f
        vor     SHARE, ZERO, K, K_HIGHEST
        bal     sunshine
1:      vxor    N, N, K, K_LOWEST
        vxor    N+1, N+1, K, K_LOWEST
        vxor    N+2, N+2, K, K_LOWEST
        vmulf   T, N, TARGET, 0
        vmacf   T, N+1, TARGET, 1
        vmacu   T, N+2, TARGET, 2
        vmudh   T, T, KNOTS, KNOTS_8
        vmulf   T, T, SHARE
        .irp i, 0, 1, 2
        vmulf   ARRIVING+\i, T, TARGET, 4+\i
        .endr
        beqz    highlight, 3f
        vmulf   SHARE, SHARE, RAMP_B, 7
        bal     normalize
        vmudh   REFLECTED, UNIT, J, J_4
        beqz    lamp_count, 2f
        .irp i, 0, 1, 2
        vor     TO_EYE+\i, ZERO, V+\i
        .endr
2:      vmudh   V, V, J, J_4
        vmadh   V, REFLECTED, TARGET, 0
        vmudh   V+1, V+1, J, J_4
        vmadh   V+1, REFLECTED, TARGET, 1
        vmudh   V+2, V+2, J, J_4
        bal     glint
        vmadh   V+2, REFLECTED, TARGET, 2
3:      vmulf   T, T, SHARE /* 0 without a highlight */
        each_channel vadd, ARRIVING, ARRIVING, RAMP_B, 4, 1
        vmulf   REFLECTED, T, TARGET, 4
        vmulf   REFLECTED+1, T, TARGET, 5
        bnez    lamp_count, add_lamps
        vmulf   REFLECTED+2, T, TARGET, 6

encode:
        .irp i, 0, 1, 2
        luv     N+\i, ALBEDO+16*\i, BYTES
        .endr
        each_channel vmulf, V, N, J, J_DECODE+2
        .irp i, 0, 1, 2
        vmulf   TO_EYE+\i, N+\i, N+\i
        .endr
        each_channel vadd, V, V, J, J_DECODE+1
        each_channel vmulf, V, V, N
        each_channel vadd, V, V, J, J_DECODE
        each_channel vmulf, V, V, TO_EYE
        each_channel vmulf, V, V, ARRIVING
        each_channel vadd, V, V, REFLECTED
        luv     T, OPAQUE, BYTES
        .irp i, 0, 1, 2
        .irp k, 0, 1, 2, 3, 4, 5, 6
        vlt     CUT+\k, V+\i, KNOTS, \k
        .endr
        vmulf   LEVEL+\i, CUT, WEIGHTS, 0
        .irp k, 1, 2, 3, 4, 5, 6
        vmacf   LEVEL+\i, CUT+\k, WEIGHTS, \k
        .endr
        .endr
        xori    second_half, second_half, 1
        store_colors 0, T

        addiu   colors, colors, 16
        addiu   halves, halves, 16
        bnez    second_half, full_half
        addiu   bytes, bytes, 8
        addiu   halves, halves, BLOCK_BYTES - 32
        bne     halves, chunk_end, full_half
        move    bytes, halves
        b       finish_chunk

add_lamps:
        addiu   source, work, SOURCES + 16
        each_channel vmudm, P, P, J, J_256
1:      lqv     TARGET, 0, SOURCE
        vor     T, ZERO, K, K_16
        .irp i, 0, 1, 2
        vmudh   V+\i, T, TARGET, \i
        vmadh   V+\i, P+\i, TARGET, 3
        .endr
        bal     normalize
        nop
        vxor    SHARE, T, K, K_HIGHEST
        vmulf   T, N, V
        vmacf   T, N+1, V+1
        vmacu   T, N+2, V+2
        vmulf   SHARE, SHARE, SHARE
        vmudh   T, T, KNOTS, KNOTS_8
        vmulf   T, T, SHARE
        add_light ARRIVING
        beqz    highlight, 2f
        vmulf   SHARE, SHARE, RAMP_B, 7
        each_channel vadd, V, V, TO_EYE
        vmudh   V, V, J, J_4
        vmudh   V+1, V+1, J, J_4
        bal     glint
        vmudh   V+2, V+2, J, J_4
        vmulf   T, T, SHARE
        add_light REFLECTED
2:      bne     source, last_source, 1b
        addiu   source, source, 16
        b       encode
        lqv     TARGET, SOURCES, WORK

/* lambent_sunshine, for the entries at `bytes` and the sun in TARGET: sets SHARE. */
sunshine:
        .irp i, 0, 1, 2, 3
        lpv     TO_EYE+\i, HORIZON+16*\i, BYTES
        .endr
        vmudh   SHARE, UNIT, K, K_512
        .irp i, 0, 1, 2
        vmacf   SHARE, TO_EYE+\i, TARGET, \i
        .endr
        vmacu   SHARE, TO_EYE+3, TARGET, 3
        jr      $31
        vmudh   SHARE, SHARE, K, K_64

/* Leaves the squared length in T. */
normalize:
        start_normalizing
        jr      $31
        vmulf   V+2, V+2, U

/* lambent_glint, from the sum of the two directions in V: sets T. */
glint:
        start_normalizing
        vmulf   V+2, V+2, U
        .irp i, 0, 1, 2
        vmudh   V+\i, V+\i, J, J_4
        vmacf   V+\i, N+\i, J, J_TO_GAP
        .endr
        dot     U, V, V
        vmudm   T, U, TIGHTNESS, 5
        vmadh   T, U, TIGHTNESS, 4
        vxor    T, T, K, K_HIGHEST
        .rept 3
        vmulf   T, T, T
        .endr
        jr      $31
        vmulf   T, T, T
.endm
