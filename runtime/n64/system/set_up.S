/* Turns the orders of viewer/order.h into RDP commands, and hands those to the RDP as they are made. Then it runs on into
 * the shading program, which follows it in instruction memory, and whose constants it leaves alone.
 *
 * A number in 16.16 fixed point takes two registers: its whole part, then its fraction. The eight lanes of an attribute
 * are red, green, blue, alpha, s * w, t * w, w and z. */
#include "rsp_vector.inc"
#include "system/set_up_constants.h"

vector_operation vmudl, 0x04
vector_operation vsub, 0x11
vector_operation vsubc, 0x15
vector_operation vsar, 0x1D
vector_operation vand, 0x28
vector_operation vnor, 0x2B
vector_operation vrcp, 0x30
vector_operation vrcph, 0x32

/* Moves some lanes, from `lane` on. */
.macro lane_transfer name, opcode, kind, size
    .macro \name vt, lane, offset, base
        .word \opcode << 26 | (\base) << 21 | (\vt) << 16 | \kind << 11 | (\lane) << 8 | (\offset) / \size
    .endm
.endm
lane_transfer load_1, 0x32, 1, 2
lane_transfer load_2, 0x32, 2, 4
lane_transfer load_4, 0x32, 3, 8
lane_transfer store_1, 0x3A, 1, 2
lane_transfer store_4, 0x3A, 3, 8

/* Data memory. */
CONSTANTS = SET_UP_TASK + 16
COMMAND = 0x140
ORDERS = 0x200
ORDERS_BYTES = 32 * ORDER_BYTES

/* A TriangleOrder: its header's lanes, and its corners. */
AREA_SCALE = 2; AREA_MANTISSA = 4; WEIGHTS = 5
TOP = 16; MIDDLE = 32; BOTTOM = 48
TEXEL = 4; DEPTH = 8; PLACE = 12

ORDER = 4; OUT = 5; TEXTURE_OUT = 6; TABLE = 7
#define order $4
#define out $5
#define texture_out $6
#define table $7
#define scratch $8
#define next_orders $9
#define end_of_orders $10
#define next_command $11
#define chunk_end $12
#define command $13
#define bytes $14

#define DMA_NEAR $0
#define DMA_FAR $1
#define DMA_READ $2
#define DMA_WRITE $3
#define DMA_BUSY $6
#define RDP_END $9

ZERO = 0
K = 1 /* its first four lanes turn a colour, as luv loads it, back into 0 to 255 */
K_LARGEST = 4; K_HALF = 5; K_2048 = 6; K_32 = 7
J = 2
J_EIGHTH = 0; J_ROWS = 1; J_1 = 2; J_2 = 3
TWO = 3
ROUNDING = 4
HEADER = 5
A_TOP = 6; A_MIDDLE = 8; A_BOTTOM = 10
/* The lower, major and upper edges, each as x and y. */
FROM = 12; TO = 13; STEP = 14; BACK = 15
RISE = 16 /* in the top corner's y lane: how far it lies below the start of its row, as a fraction */
RECIPROCAL = 18; SLOPE = 20; START = 22; ALONG_X = 24; ALONG_Y = 26; ALONG_EDGE = 28
T = 30
MAJOR = 2; UPPER = 4
ODD_LANES = -5 /* each pair of lanes takes its second */

.macro wait_for_dma
9:      mfc0    scratch, DMA_BUSY
        bnez    scratch, 9b
        nop
.endm

.macro multiply result, a, b, b_fraction, lane=-8, fraction_lane=-8
        vmudl   T, \a+1, \b_fraction, \fraction_lane
        vmadm   T, \a, \b_fraction, \fraction_lane
        vmadn   \result+1, \a+1, \b, \lane
        vmadh   \result, \a, \b, \lane
.endm

.macro multiply_by_fraction result, a, b, lane=-8
        vmudl   T, \a+1, \b, \lane
        vmadm   \result, \a, \b, \lane
        vmadn   \result+1, ZERO, ZERO
.endm

.macro subtract result, a, b
        vsubc   \result+1, \a+1, \b+1
        vsub    \result, \a, \b
.endm

/* Reads the accumulator from its top (0) or its middle (1), without saturating. */
.macro take result, slice
        vsar    \result, 0, 0, \slice
        vsar    \result+1, 0, 0, \slice+1
.endm

/* Adds to the accumulator what `slope` changes by, from the top corner up to the start of its row. */
.macro rise negated_slope
        vmadl   T, \negated_slope+1, RISE, MAJOR+1
        vmadm   T, \negated_slope, RISE, MAJOR+1
.endm

.macro negate result, a
        vnor    \result, \a, ZERO
        vnor    \result+1, \a+1, ZERO
.endm

.macro load_attributes a, corner, index
        luv     \a, \corner, ORDER
        load_2  \a, 4, \corner+TEXEL, ORDER
        load_1  \a, 6, 2*K_LARGEST, TABLE
        vor     T, ZERO, HEADER, WEIGHTS+\index
        load_4  T, 0, 0, TABLE
        vmudm   \a, \a, T
        vmadn   \a+1, ZERO, ZERO
        load_1  \a, 7, \corner+DEPTH, ORDER
        load_1  \a+1, 7, \corner+DEPTH+2, ORDER
.endm

.macro gradient result, middle_steps, bottom_steps, axis
        vmudn   T, A_MIDDLE+1, \middle_steps, MAJOR+\axis
        vmadh   T, A_MIDDLE, \middle_steps, MAJOR+\axis
        vmadn   T, A_BOTTOM+1, \bottom_steps, UPPER+\axis
        vmadh   T, A_BOTTOM, \bottom_steps, UPPER+\axis
        take    \result, 0
        multiply_by_fraction \result, \result, HEADER, AREA_MANTISSA
        multiply \result, \result, HEADER, HEADER, AREA_SCALE, AREA_SCALE+1
.endm

.macro store_number value, lane, offset, base
        store_1 \value, \lane, \offset, \base
        store_1 \value+1, \lane, \offset+2, \base
.endm

.macro store_block lane, offset, base
    .irp part, 0, 1
        store_4 START+\part, \lane, \offset+16*\part, \base
        store_4 ALONG_X+\part, \lane, \offset+16*\part+8, \base
        store_4 ALONG_EDGE+\part, \lane, \offset+16*\part+32, \base
        store_4 ALONG_Y+\part, \lane, \offset+16*\part+40, \base
    .endr
.endm

.macro send source
        mtc0    \source, DMA_NEAR
        mtc0    next_command, DMA_FAR
        addiu   scratch, bytes, -1
        mtc0    scratch, DMA_WRITE
        addiu   order, order, ORDER_BYTES
        bne     order, chunk_end, next_order
        addu    next_command, next_command, bytes
        b       next_chunk
.endm

        .set noreorder
        .set noat
        .section .rodata
        .balign 16
        .globl set_up_data, set_up_program, set_up_end

set_up_data:
        .word 0, 0, 0, 0
        .half 512, 512, 512, 512, 32767, 32768, 2048, 32
        .half 8192, 0x3FFF, 1, 2, 0, 0, 0, 0
        .half 32768, 32768, 32768, 32768, 0, 0, 0, 0 /* keeps rounding from taking a colour below 0 */

set_up_program:
        lw      next_orders, SET_UP_TASK($0)
        lw      end_of_orders, SET_UP_TASK+4($0)
        beq     next_orders, end_of_orders, done
        lw      next_command, SET_UP_TASK+8($0)
        li      table, CONSTANTS
        li      out, COMMAND
        lqv     K, 0, TABLE
        lqv     J, 16, TABLE
        lqv     ROUNDING, 32, TABLE
        vxor    ZERO, ZERO, ZERO
        vor     TWO, ZERO, J, J_2

next_chunk:
        wait_for_dma
        mtc0    next_command, RDP_END
        subu    chunk_end, end_of_orders, next_orders
        beqz    chunk_end, done
        sltiu   scratch, chunk_end, ORDERS_BYTES
        li      order, ORDERS
        bnez    scratch, 2f
        mtc0    order, DMA_NEAR
        li      chunk_end, ORDERS_BYTES
2:      mtc0    next_orders, DMA_FAR
        addiu   scratch, chunk_end, -1
        mtc0    scratch, DMA_READ
        addu    next_orders, next_orders, chunk_end
        addiu   chunk_end, chunk_end, ORDERS
        wait_for_dma

next_order:
        lhu     command, 0(order)
        bnez    command, triangle
        lhu     bytes, 2(order)
        wait_for_dma
        addiu   texture_out, order, 8
        send    texture_out
        nop

triangle:
        lqv     HEADER, 0, ORDER
        load_2  FROM, 0, MIDDLE+PLACE, ORDER
        load_2  FROM, MAJOR, TOP+PLACE, ORDER
        load_2  FROM, UPPER, TOP+PLACE, ORDER
        load_2  FROM, 6, BOTTOM+PLACE, ORDER
        load_2  TO, 0, BOTTOM+PLACE, ORDER
        load_2  TO, MAJOR, BOTTOM+PLACE, ORDER
        load_2  TO, UPPER, MIDDLE+PLACE, ORDER
        load_attributes A_TOP, TOP, 0
        load_attributes A_MIDDLE, MIDDLE, 1
        load_attributes A_BOTTOM, BOTTOM, 2
        subtract A_MIDDLE, A_MIDDLE, A_TOP
        subtract A_BOTTOM, A_BOTTOM, A_TOP
        vsub    STEP, TO, FROM
        vsub    BACK, FROM, TO
        vmudn   RISE, FROM, K, K_2048
        gradient ALONG_X, STEP, BACK, 1
        gradient ALONG_Y, BACK, STEP, 0

        /* 2^32 over each edge's height. The table has ten bits, and a step of Newton's method makes them sixteen. */
        vmudm   T, STEP, K, K_HALF
    .irp edge, 0, MAJOR, UPPER
        vrcp    RECIPROCAL+1, \edge, T, \edge+1
        vrcph   RECIPROCAL, \edge, T, \edge+1
    .endr
        multiply_by_fraction SLOPE, RECIPROCAL, STEP, ODD_LANES
        vsubc   SLOPE+1, ZERO, SLOPE+1
        vsub    SLOPE, TWO, SLOPE
        multiply RECIPROCAL, RECIPROCAL, SLOPE, SLOPE+1
        vmudn   T, RECIPROCAL+1, STEP
        vmadh   T, RECIPROCAL, STEP
        take    SLOPE, 0
        multiply_by_fraction ALONG_EDGE, A_BOTTOM, K, K_32
        multiply ALONG_EDGE, ALONG_EDGE, RECIPROCAL, RECIPROCAL+1, MAJOR, MAJOR

        wait_for_dma
        sh      command, 0(out)
        vmudm   T, FROM, J, J_EIGHTH
        vand    T, T, J, J_ROWS
        store_1 T, 7, 2, OUT
        store_1 T, 1, 4, OUT
        store_1 T, 3, 6, OUT
        negate  A_MIDDLE, SLOPE
        vmudm   START, FROM, K, K_2048
        vmadn   START+1, ZERO, ZERO
        store_number START, 0, 8, OUT
        rise    A_MIDDLE
        take    START, 1
        store_number SLOPE, 0, 12, OUT
        store_number START, MAJOR, 16, OUT
        store_number SLOPE, MAJOR, 20, OUT
        store_number START, UPPER, 24, OUT
        store_number SLOPE, UPPER, 28, OUT

        /* The start may lie outside the triangle and out of range. It wraps round, and wraps back along the edge. */
        negate  A_MIDDLE, ALONG_EDGE
        vmudn   T, A_TOP+1, J, J_1
        vmadh   T, A_TOP, J, J_1
        vmadn   T, ROUNDING, J, J_1
        rise    A_MIDDLE
        take    START, 1
        /* Without colours, the texture's block overwrites theirs. */
        addiu   texture_out, bytes, COMMAND - 80
        store_block 0, 32, OUT
        store_block 4, 0, TEXTURE_OUT
        store_number START, 7, 64, TEXTURE_OUT
        store_number ALONG_X, 7, 68, TEXTURE_OUT
        store_number ALONG_EDGE, 7, 72, TEXTURE_OUT
        store_number ALONG_Y, 7, 76, TEXTURE_OUT
        send    out
        nop
        .org    triangle + 4 * SET_UP_INSTRUCTIONS /* fails if that is too few */
        .balign 8
done:
set_up_end:
