/* The first 4 KiB of a ROM for emulators: a header, and boot code that loads the program. A console needs more, namely
 * code that its lockout chip accepts and that starts the RAM. Like libdragon's compatible IPL3, this takes the size
 * from the header's word at 0x10 and leaves the television type at 0x80000300. */
        .set noreorder
        .text
        .word   0x80371240, 0x0000000F, 0x80000400
        .org    0x40
        lui     $t0, 0xA000
        sw      $s4, 0x300($t0)
        lui     $t0, 0xB000
        lw      $t2, 0x10($t0)
        lui     $t0, 0xA460
        li      $t1, 0x400
        sw      $t1, 0($t0)
        li      $t1, 0x10001000
        sw      $t1, 4($t0)
        addiu   $t2, $t2, -1
        sw      $t2, 12($t0)
1:      lw      $t1, 16($t0)
        andi    $t1, $t1, 3
        bnez    $t1, 1b
        nop
        li      $t0, 0x80000400
        jr      $t0
        nop
        .org    0x1000
