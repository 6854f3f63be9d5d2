/* The program's entry. Addresses are those of memory_map.h. */
        .set noreorder
        .section .text.start, "ax"
        .globl  _start
_start: b       1f
        nop
        .word   0               /* where the boot code left the television type: filled in with the ROM */
        .word   0               /* the address of a fault */

1:      li      $t0, 0x34000000 /* 32 floating-point registers on, interrupts off */
        mtc0    $t0, $12
        li      $t0, 0x01000000 /* flush denormal results, trap nothing */
        nop
        ctc1    $t0, $31
        la      $sp, __stack_top - 32

        la      $t0, __bss_start
        la      $t1, __bss_end
2:      addiu   $t0, $t0, 4
        bne     $t0, $t1, 2b
        sw      $zero, -4($t0)

        /* Both exception vectors lead to `exception`. Uncached stores keep them clear of the data cache. */
        la      $t0, vector
        lw      $t1, 0($t0)
        lui     $t2, 0xA000
        sw      $t1, 0x000($t2)
        sw      $zero, 0x004($t2)
        sw      $t1, 0x180($t2)
        sw      $zero, 0x184($t2)
        lui     $t2, 0x8000
        cache   0x10, 0x000($t2)
        cache   0x10, 0x180($t2)

        jal     console_main
        nop
        b       fault
        nop

/* The only interrupt is the vertical blank's. It shows the waiting picture once the last has had its fields. */
exception:
        mfc0    $k0, $13
        andi    $k0, $k0, 0x7C
        bnez    $k0, fault
        lui     $k1, 0xA440
        sw      $zero, 0x10($k1)
        lui     $k0, %hi(display)
        lw      $k1, %lo(display + 8)($k0)
        addiu   $k1, $k1, -1
        bgtz    $k1, 4f
        nop
        lw      $k1, %lo(display)($k0)
        beqz    $k1, 4f
        sw      $zero, %lo(display)($k0)
        lui     $k0, 0xA440
        sw      $k1, 4($k0)
        lui     $k0, %hi(display)
        lw      $k1, %lo(display + 4)($k0)
4:      sw      $k1, %lo(display + 8)($k0)
        eret

/* Leaves the address of the faulting instruction where a debugger finds it, and stops. */
fault:  mfc0    $t0, $14
        lui     $t1, 0xA000
        sw      $t0, 0x40C($t1)
3:      b       3b
        nop

vector:
        j       exception
        nop

/* The Display of hardware.cpp. */
        .comm   display, 16, 16
