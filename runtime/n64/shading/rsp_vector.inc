/* The RSP's vector instructions, which GNU as does not know. Vector registers and base registers are plain numbers.
 * `lane` spreads one lane of the last operand over all eight. */

/* libdragon has macros of the same names, with other operands. */
.macro make_room_for name
    .ifdef RSPQ_Loop
        .purgem \name
    .endif
.endm

.macro vector_operation name, function
    make_room_for \name
    .macro \name vd, vs, vt, lane=-8
        .word 0x4A000000 | ((\lane) + 8) << 21 | (\vt) << 16 | (\vs) << 11 | (\vd) << 6 | \function
    .endm
.endm

vector_operation vmulf, 0x00
vector_operation vmudl, 0x04
vector_operation vmudm, 0x05
vector_operation vmudn, 0x06
vector_operation vmudh, 0x07
vector_operation vmacf, 0x08
vector_operation vmacu, 0x09
vector_operation vmadl, 0x0C
vector_operation vmadm, 0x0D
vector_operation vmadn, 0x0E
vector_operation vmadh, 0x0F
vector_operation vadd, 0x10
vector_operation vsub, 0x11
vector_operation vsubc, 0x15
vector_operation vsar, 0x1D
vector_operation vlt, 0x20
vector_operation vge, 0x23
vector_operation vand, 0x28
vector_operation vor, 0x2A
vector_operation vnor, 0x2B
vector_operation vxor, 0x2C
vector_operation vrcp, 0x30
vector_operation vrcpl, 0x31
vector_operation vrcph, 0x32
vector_operation vrsql, 0x35
vector_operation vrsqh, 0x36

.macro vector_transfer name, opcode, kind, size
    make_room_for \name
    .macro \name vt, offset, base
        .if (\offset) % \size || (\offset) / \size > 63
            .error "the offset of a vector load or store is out of range"
        .endif
        .word \opcode << 26 | (\base) << 21 | (\vt) << 16 | \kind << 11 | (\offset) / \size
    .endm
.endm

vector_transfer lqv, 0x32, 4, 16 /* eight halfwords */
vector_transfer lpv, 0x32, 6, 8  /* eight signed bytes, times 256 */
vector_transfer luv, 0x32, 7, 8  /* eight unsigned bytes, times 128 */
vector_transfer sqv, 0x3A, 4, 16
