/* Carries out the orders of viewer/order.h: transforms each batch's vertices, drops the triangles that face away or lie
 * off the screen, and hands the rest to the RDP as commands. Then it runs on into the shading program, which follows it
 * in instruction memory, and whose constants it leaves alone.
 *
 * A number in 16.16 fixed point takes two registers: its whole part, then its fraction. The eight lanes of an attribute
 * are red, green, blue, alpha, s * w, t * w, w and z. A vector result is ready four cycles later, and a scalar
 * instruction runs beside a vector one, so independent steps are interleaved. */
#include "rsp_vector.inc"
#include "system/geometry_constants.h"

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
SCREEN = 0x60 /* 64 transformed vertices */
VERTICES = 0x860
COLORS = 0xAE0
TRIANGLES = 0xBE0
COMMAND = 0xD60
ORDERS = 0xE10
ORDERS_BYTES = 4 * ORDER_BYTES
CONSTANTS = GEOMETRY_TASK + 16
VIEW = 0x60 /* from CONSTANTS: the last ViewOrder */

/* A transformed vertex is its attributes' whole parts, then their fractions. Only z needs one, so those of red and green
 * hold its place: x in eighths of a pixel, and y in quarters. */
SCREEN_BYTES = 32
PLACE = 16
VERTEX_BYTES = 10

/* The fields of a BatchOrder, and the lanes of the first 16 bytes of that and of a ViewOrder. */
COMMAND_BYTES = 2; COMMAND_START = 8; VERTEX_COUNT = 10; TRIANGLE_BYTES = 12
VERTICES_ADDRESS = 16; COLORS_ADDRESS = 20; TRIANGLES_ADDRESS = 24
W_SCALE = 2; Z_SCALE = 2; TEXEL_SHIFT = 4

TOP = 1; MIDDLE = 2; BOTTOM = 3; ORDER = 4; OUT = 5; TEXTURE_OUT = 6; TABLE = 7; IN = 15
#define top $1
#define middle $2
#define bottom $3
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
#define in $15
#define in_end $16
#define top_place $17
#define middle_place $18
#define bottom_place $19
#define sign $20
#define screen_end $21
#define signs $22
#define outside $23

#define DMA_NEAR $0
#define DMA_FAR $1
#define DMA_READ $2
#define DMA_WRITE $3
#define DMA_BUSY $6
#define RDP_END $9

ZERO = 0
K = 1
K_512 = 0; K_128 = 1; K_ONE_POSITION = 2; K_HALF_FARTHEST = 3; K_HALF = 5; K_2048 = 6; K_32 = 7
J = 2
J_EIGHTH = 0; J_ROWS = 1; J_1 = 2; J_2 = 3
TWO = 3
ROUNDING = 4
TO_CENTRE = 5 /* in the lanes of s, t and w: how far into a pixel its texel is taken, as a fraction */
TO_32NDS = 31
T = 30

/* For vertices. */
ROWS = 6 /* across, below and depth: four whole parts, then four fractions */
VIEW_HEADER = 9; BATCH_HEADER = 10
POSITION = 11 /* x, y, z and 1 */
TEXEL = 15
ACROSS = 17; BELOW = 19; DEPTH = 21; GUESS = 23; NEARNESS = 25; Z = 27; W = 29

/* For triangles. */
A_TOP = 6; A_MIDDLE = 8; A_BOTTOM = 10
/* The lower, major and upper edges, each as x and y. */
FROM = 12; TO = 13; STEP = 14; BACK = 15
RISE = 16 /* in the top corner's y lane: how far it lies below the start of its row, as a fraction */
AREA_FIX = 17; RECIPROCAL = 18; SLOPE = 20; START = 22; ALONG_X = 24; ALONG_Y = 26; ALONG_EDGE = 28
AREA = START; AREA_SCALE = START; AREA_GUESS = ALONG_EDGE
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

/* The change in the attributes along an axis, times the area. */
.macro gradient result, middle_steps, bottom_steps, axis
        vmudn   T, A_MIDDLE+1, \middle_steps, MAJOR+\axis
        vmadh   T, A_MIDDLE, \middle_steps, MAJOR+\axis
        vmadn   T, A_BOTTOM+1, \bottom_steps, UPPER+\axis
        vmadh   T, A_BOTTOM, \bottom_steps, UPPER+\axis
        take    \result, 0
.endm

.macro store_number value, lane, offset, base
        store_1 \value, \lane, \offset, \base
        store_1 \value+1, \lane, \offset+2, \base
.endm

/* Starts to read `scratch` + 1 bytes, from the address in a field of the order. */
.macro fetch near, field
        lw      top, \field(order)
        li      middle, \near
8:      mfc0    bottom, DMA_BUSY
        bnez    bottom, 8b
        nop
        mtc0    middle, DMA_NEAR
        mtc0    top, DMA_FAR
        mtc0    scratch, DMA_READ
.endm

.macro send source
        mtc0    \source, DMA_NEAR
        mtc0    next_command, DMA_FAR
        addiu   scratch, bytes, -1
        mtc0    scratch, DMA_WRITE
.endm

.macro transform result, row
        vmudm   T, POSITION, ROWS+\row, 4
        vmadh   T, POSITION, ROWS+\row, 0
    .irp axis, 1, 2, 3
        vmadm   T, POSITION+\axis, ROWS+\row, 4+\axis
        vmadh   T, POSITION+\axis, ROWS+\row, \axis
    .endr
        take    \result, 0
.endm

/* Gives each of eight vertices its lane of a register. */
.macro scatter value, offset
    .irp i, 0, 1, 2, 3
        store_1 \value, \i, SCREEN_BYTES*\i+\offset, TOP
        store_1 \value, 4+\i, SCREEN_BYTES*\i+\offset, MIDDLE
    .endr
.endm

.macro sort upper, lower
        slt     scratch, \lower, \upper
        beqz    scratch, 1f
        move    scratch, \upper
        move    \upper, \lower
        move    \lower, scratch
        negu    sign
1:
.endm

        .set noreorder
        .set noat
        .section .rodata
        .balign 16
        .globl geometry_data, geometry_program, geometry_end

geometry_data:
        .word 0, 0, 0, 0
        .half 512, 128, 16384, 16351, 0, 32768, 2048, 32
        .half 8192, 0x3FFF, 1, 2, 0, 0, 0, 0
        .half 32768, 32768, 32768, 32768, 0, 0, 0, 0 /* keeps rounding from taking a colour below 0 */
        .half 4, 8, 4, 8, 4, 8, 4, 8
        .half 0, 0, 0, 0, -1, -1, -1, 0

geometry_program:
        lw      next_orders, GEOMETRY_TASK($0)
        lw      end_of_orders, GEOMETRY_TASK+4($0)
        beq     next_orders, end_of_orders, done
        lw      next_command, GEOMETRY_TASK+8($0)
        li      table, CONSTANTS
        li      out, COMMAND
        li      screen_end, (8 * 320) << 16 | 4 * 240
        li      signs, 0x80008000
        ctc2    $0, $0 /* vsub subtracts the carry flags, whatever left them */
        lqv     K, 0, TABLE
        lqv     J, 16, TABLE
        lqv     ROUNDING, 32, TABLE
        lqv     TO_32NDS, 48, TABLE
        vxor    ZERO, ZERO, ZERO
        vor     TWO, ZERO, J, J_2
        li      top, 63 * SCREEN_BYTES
1:      sqv     ZERO, SCREEN, TOP
        sqv     ZERO, SCREEN+16, TOP
        bnez    top, 1b
        addiu   top, top, -SCREEN_BYTES

next_chunk:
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

start_order:
        lhu     scratch, 0(order)
        lhu     bytes, COMMAND_BYTES(order)
        addiu   scratch, scratch, -VIEW_ORDER
        bgtz    scratch, batch
        addiu   texture_out, order, 8
        beqz    scratch, view
        nop
        send    texture_out
        addu    next_command, next_command, bytes

end_order:
        wait_for_dma
        addiu   order, order, ORDER_BYTES
        bne     order, chunk_end, start_order
        mtc0    next_command, RDP_END
        b       next_chunk
        nop

view:
        lqv     TO_CENTRE, 64, TABLE
    .irp i, 3, 2, 1, 0
        lqv     T, 16*\i, ORDER
        sqv     T, VIEW+16*\i, TABLE
    .endr
        b       end_order
        vand    TO_CENTRE, TO_CENTRE, T, TEXEL_SHIFT

batch:
        lhu     in_end, VERTEX_COUNT(order)
        sll     scratch, in_end, 2
        addu    scratch, scratch, in_end
        sll     scratch, scratch, 1
        addiu   outside, scratch, VERTICES
        addiu   scratch, scratch, -1
        fetch   VERTICES, VERTICES_ADDRESS
        lhu     scratch, TRIANGLE_BYTES(order)
        lqv     BATCH_HEADER, 0, ORDER
        lqv     VIEW_HEADER, VIEW, TABLE
    .irp row, 0, 1, 2
        lqv     ROWS+\row, VIEW+16+16*\row, TABLE
    .endr
        vor     POSITION+3, ZERO, K, K_ONE_POSITION
        addiu   scratch, scratch, -1
        fetch   TRIANGLES, TRIANGLES_ADDRESS
        li      in, VERTICES
        li      top, SCREEN

eight_vertices:
    .irp axis, 0, 1, 2
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        load_1  POSITION+\axis, \i, VERTEX_BYTES*\i+2*\axis, IN
    .endr
    .endr
        transform DEPTH, 2
        addiu   middle, top, 4 * SCREEN_BYTES
        transform ACROSS, 0
        /* 0.5 / depth from the table, to nine bits. A step of Newton's method then gives 32 / depth, to sixteen. */
        vrcph   T, 0, DEPTH, 0
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        load_1  TEXEL, \i, VERTEX_BYTES*\i+6, IN
        vrcpl   GUESS+1, \i, DEPTH+1, \i
        load_1  TEXEL+1, \i, VERTEX_BYTES*\i+8, IN
        vrcph   GUESS, \i, DEPTH, (\i+1)&7
    .endr
        vmudn   DEPTH+1, DEPTH+1, K, K_128
        vmadh   DEPTH, DEPTH, K, K_128
        vor     W, ZERO, K, K_128
        multiply NEARNESS, GUESS, DEPTH, DEPTH+1
        transform BELOW, 1
        vsubc   NEARNESS+1, ZERO, NEARNESS+1
        vsub    NEARNESS, W, NEARNESS
        multiply NEARNESS, NEARNESS, GUESS, GUESS+1
        addiu   in, in, 8 * VERTEX_BYTES
        multiply GUESS, NEARNESS, BATCH_HEADER, BATCH_HEADER, W_SCALE, W_SCALE+1
        multiply ACROSS, ACROSS, NEARNESS, NEARNESS+1
        multiply BELOW, BELOW, NEARNESS, NEARNESS+1
        multiply Z, NEARNESS, VIEW_HEADER, VIEW_HEADER, Z_SCALE, Z_SCALE+1
        vmadh   Z, TWO, K, K_HALF_FARTHEST
        vmulf   TEXEL, TEXEL, GUESS
        vmulf   TEXEL+1, TEXEL+1, GUESS
        scatter GUESS, 12
        scatter ACROSS, PLACE
        scatter BELOW, PLACE+2
        scatter TEXEL, 8
        scatter TEXEL+1, 10
        scatter Z, 14
        scatter Z+1, 30
        slt     scratch, in, outside
        bnez    scratch, eight_vertices
        addiu   top, top, 8 * SCREEN_BYTES

        lw      scratch, COLORS_ADDRESS(order)
        beqz    scratch, start_triangles
        sll     in_end, in_end, 2
        addiu   scratch, in_end, -1
        fetch   COLORS, COLORS_ADDRESS
        li      in, COLORS
        addiu   in_end, in_end, COLORS
        li      top, SCREEN
        wait_for_dma
eight_colors:
    .irp i, 0, 1, 2, 3
        luv     ROWS+\i, 8*\i, IN
    .endr
        addiu   in, in, 32
    .irp i, 0, 1, 2, 3
        vmudl   ROWS+\i, ROWS+\i, K, K_512
    .endr
        slt     scratch, in, in_end
    .irp i, 0, 1, 2, 3
        store_4 ROWS+\i, 0, 2*SCREEN_BYTES*\i, TOP
        store_4 ROWS+\i, 4, 2*SCREEN_BYTES*\i+SCREEN_BYTES, TOP
    .endr
        bnez    scratch, eight_colors
        addiu   top, top, 8 * SCREEN_BYTES

start_triangles:
        lhu     in_end, TRIANGLE_BYTES(order)
        lhu     command, COMMAND_START(order)
        li      in, TRIANGLES
        /* Without colours, the texture's block overwrites theirs. */
        addiu   texture_out, bytes, COMMAND - 80
        addiu   in_end, in_end, TRIANGLES
        wait_for_dma

        .balign 8
next_triangle:
        lbu     top, 0(in)
        lbu     middle, 1(in)
        beq     in, in_end, end_order
        lbu     bottom, 2(in)
        sll     top, top, 5
        sll     middle, middle, 5
        sll     bottom, bottom, 5
        load_2  FROM, 0, SCREEN+PLACE, TOP
        load_2  TO, 0, SCREEN+PLACE, MIDDLE
        load_2  RISE, 0, SCREEN+PLACE, BOTTOM
        lw      top_place, SCREEN+PLACE(top)
        lw      middle_place, SCREEN+PLACE(middle)
        vsub    STEP, TO, FROM
        lw      bottom_place, SCREEN+PLACE(bottom)
        vsub    BACK, RISE, FROM
        addiu   in, in, 3
        vsub    RISE, FROM, RISE
        and     outside, top_place, middle_place
        and     outside, outside, bottom_place
        subu    scratch, screen_end, top_place
        vmudh   T, STEP, BACK, 1
        subu    sign, screen_end, middle_place
        vmadh   T, RISE, STEP, 1
        and     scratch, scratch, sign
        vsar    AREA, 0, 0, 0
        subu    sign, screen_end, bottom_place
        vsar    AREA+1, 0, 0, 1
        and     scratch, scratch, sign
        mfc2    sign, $30 /* from T */
        or      outside, outside, scratch
        and     outside, outside, signs
        bgez    sign, next_triangle
        sll     top_place, top_place, 16
        bnez    outside, next_triangle
        sll     middle_place, middle_place, 16

        /* Sorts the corners by y, with their addresses below it. Each swap changes the sign of the area. */
        vrcph   T, 0, AREA, 0
        sll     bottom_place, bottom_place, 16
        vrcpl   AREA_GUESS+1, 0, AREA+1, 0
        or      top, top, top_place
        vrcph   AREA_GUESS, 0, AREA, 0
        or      middle, middle, middle_place
        or      bottom, bottom, bottom_place
        li      sign, 4
        sort    top, middle
        sort    middle, bottom
        sort    top, middle
        mtc2    sign, $16 /* to RISE */
        /* The table's reciprocal of the area, times AREA_FIX, is right to fifteen bits. */
        vmudl   T, AREA+1, AREA_GUESS+1
        andi    top, top, 0xFFF
        vmadm   T, AREA, AREA_GUESS+1
        andi    middle, middle, 0xFFF
        vmadn   T, AREA+1, AREA_GUESS
        andi    bottom, bottom, 0xFFF
        vmadh   T, AREA, AREA_GUESS
        load_2  FROM, 0, SCREEN+PLACE, MIDDLE
        vsar    AREA_FIX, 0, 0, 2
        load_2  FROM, MAJOR, SCREEN+PLACE, TOP
        vmudn   AREA_SCALE+1, AREA_GUESS+1, RISE, 0
        load_2  FROM, UPPER, SCREEN+PLACE, TOP
        vmadh   AREA_SCALE, AREA_GUESS, RISE, 0
        load_2  FROM, 6, SCREEN+PLACE, BOTTOM
        load_2  TO, 0, SCREEN+PLACE, BOTTOM
        vnor    AREA_FIX, AREA_FIX, ZERO
        load_2  TO, MAJOR, SCREEN+PLACE, BOTTOM
        load_2  TO, UPPER, SCREEN+PLACE, MIDDLE
        vmudh   FROM, FROM, TO_32NDS
        lqv     A_TOP+1, SCREEN+16, TOP
        lqv     A_MIDDLE+1, SCREEN+16, MIDDLE
        lqv     A_TOP, SCREEN, TOP
        lqv     A_MIDDLE, SCREEN, MIDDLE
        vmudh   TO, TO, TO_32NDS
        lqv     A_BOTTOM+1, SCREEN+16, BOTTOM
        vmudn   RISE, FROM, K, K_2048
        lqv     A_BOTTOM, SCREEN, BOTTOM
        andi    sign, sign, 0x80 /* the major edge is on the left */
        subtract A_MIDDLE, A_MIDDLE, A_TOP
        or      sign, sign, command
        vsub    STEP, TO, FROM
        vsub    BACK, FROM, TO
        subtract A_BOTTOM, A_BOTTOM, A_TOP

        /* 2^32 over each edge's height, again from the table and a step of Newton's method. */
        vmudm   SLOPE, STEP, K, K_HALF
        vmudm   TO, FROM, J, J_EIGHTH
        gradient ALONG_X, STEP, BACK, 1
    .irp edge, 0, MAJOR, UPPER
        vrcp    RECIPROCAL+1, \edge, SLOPE, \edge+1
        vrcph   RECIPROCAL, \edge, SLOPE, \edge+1
    .endr
        gradient ALONG_Y, BACK, STEP, 0
        vand    TO, TO, J, J_ROWS
        multiply_by_fraction SLOPE, RECIPROCAL, STEP, ODD_LANES
        multiply ALONG_X, ALONG_X, AREA_SCALE, AREA_SCALE+1, 0, 0
        wait_for_dma
        vsubc   SLOPE+1, ZERO, SLOPE+1
        sh      sign, 0(out)
        vsub    SLOPE, TWO, SLOPE
        store_1 TO, 7, 2, OUT
        multiply ALONG_Y, ALONG_Y, AREA_SCALE, AREA_SCALE+1, 0, 0
        store_1 TO, 1, 4, OUT
        multiply RECIPROCAL, RECIPROCAL, SLOPE, SLOPE+1
        store_1 TO, 3, 6, OUT
        multiply_by_fraction ALONG_EDGE, A_BOTTOM, K, K_32
        vmudn   T, RECIPROCAL+1, STEP
        vmadh   T, RECIPROCAL, STEP
        take    SLOPE, 0
        multiply ALONG_EDGE, ALONG_EDGE, RECIPROCAL, RECIPROCAL+1, MAJOR, MAJOR
        store_1 SLOPE, 0, 12, OUT
        vnor    A_MIDDLE, SLOPE, ZERO
        store_1 SLOPE+1, 0, 14, OUT
        vnor    A_MIDDLE+1, SLOPE+1, ZERO
        store_1 SLOPE, MAJOR, 20, OUT
        vmudl   T, ALONG_X+1, AREA_FIX, 0
        store_1 SLOPE+1, MAJOR, 22, OUT
        vmadm   ALONG_X, ALONG_X, AREA_FIX, 0
        store_1 SLOPE, UPPER, 28, OUT
        vmadn   ALONG_X+1, ZERO, ZERO
        store_1 SLOPE+1, UPPER, 30, OUT
        vmudm   STEP, FROM, K, K_2048
        vmadn   STEP+1, ZERO, ZERO
        rise    A_MIDDLE
        take    RECIPROCAL, 1
        store_1 STEP, 0, 8, OUT
        vmudl   T, ALONG_Y+1, AREA_FIX, 0
        store_1 STEP+1, 0, 10, OUT
        vmadm   ALONG_Y, ALONG_Y, AREA_FIX, 0
        store_1 RECIPROCAL, MAJOR, 16, OUT
        vmadn   ALONG_Y+1, ZERO, ZERO
        store_1 RECIPROCAL+1, MAJOR, 18, OUT
        vnor    A_MIDDLE, ALONG_EDGE, ZERO
        store_1 RECIPROCAL, UPPER, 24, OUT
        vnor    A_MIDDLE+1, ALONG_EDGE+1, ZERO
        store_1 RECIPROCAL+1, UPPER, 26, OUT

        /* The start may lie outside the triangle and out of range. It wraps round, and wraps back along the edge. */
        vmudn   T, A_TOP+1, J, J_1
        store_4 ALONG_X, 0, 40, OUT
        vmadh   T, A_TOP, J, J_1
        store_4 ALONG_X+1, 0, 56, OUT
        vmadn   T, ROUNDING, J, J_1
        store_4 ALONG_EDGE, 0, 64, OUT
        vmadl   T, ALONG_X+1, TO_CENTRE
        store_4 ALONG_EDGE+1, 0, 80, OUT
        vmadm   T, ALONG_X, TO_CENTRE
        store_4 ALONG_Y, 0, 72, OUT
        vmadl   T, ALONG_Y+1, TO_CENTRE
        store_4 ALONG_Y+1, 0, 88, OUT
        vmadm   T, ALONG_Y, TO_CENTRE
        store_4 ALONG_X, 4, 8, TEXTURE_OUT
        vmadl   T, A_MIDDLE+1, RISE, MAJOR+1
        store_4 ALONG_X+1, 4, 24, TEXTURE_OUT
        vmadm   T, A_MIDDLE, RISE, MAJOR+1
        store_4 ALONG_EDGE, 4, 32, TEXTURE_OUT
        vsar    START, 0, 0, 1
        store_4 ALONG_EDGE+1, 4, 48, TEXTURE_OUT
        vsar    START+1, 0, 0, 2
        store_4 ALONG_Y, 4, 40, TEXTURE_OUT
        store_4 ALONG_Y+1, 4, 56, TEXTURE_OUT
        store_number ALONG_X, 7, 68, TEXTURE_OUT
        store_number ALONG_EDGE, 7, 72, TEXTURE_OUT
        store_number ALONG_Y, 7, 76, TEXTURE_OUT
        store_4 START, 0, 32, OUT
        store_4 START+1, 0, 48, OUT
        store_4 START, 4, 0, TEXTURE_OUT
        store_4 START+1, 4, 16, TEXTURE_OUT
        store_number START, 7, 64, TEXTURE_OUT
        send    out
        b       next_triangle
        addu    next_command, next_command, bytes
        .balign 8
done:
geometry_end:
