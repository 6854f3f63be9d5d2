/* Stands in for the boot ROM that MAME asks for: clears the cache tags, copies the first 4 KiB of the cartridge to the
 * RSP and jumps in, with the registers that boot code expects. The word at 0x700 is the television type. */
        .set noreorder
        .text
        li    $t0, 0x34000000
        mtc0  $t0, $12
        li    $t0, 0x0006E463
        mtc0  $t0, $16
        mtc0  $zero, $28
        mtc0  $zero, $29
        lui   $t0, 0x8000
        addiu $t1, $t0, 0x4000
0:      cache 8, 0($t0)
        cache 9, 0($t0)
        addiu $t0, $t0, 16
        bne   $t0, $t1, 0b
        nop
        lui   $t0, 0xB000
        lui   $t1, 0xA400
        addiu $t2, $t0, 0x1000
1:      lw    $t3, 0($t0)
        addiu $t0, $t0, 4
        sw    $t3, 0($t1)
        bne   $t0, $t2, 1b
        addiu $t1, $t1, 4
        li    $s3, 0                    /* a cartridge */
        lui   $s4, 0xBFC0
        lw    $s4, 0x700($s4)
        li    $s5, 0                    /* a cold reset */
        li    $s6, 0x3F
        li    $s7, 0
        li    $sp, 0xA4001FF0
        li    $t3, 0xA4000040
        jr    $t3
        nop
        .org  0x700
        .word 1
        .org  0x800
