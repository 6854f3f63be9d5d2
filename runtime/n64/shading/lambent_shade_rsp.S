/* The RSP's kernels as a program that has the RSP to itself.
 *
 * Copy lambent_rsp_program to the start of instruction memory and lambent_rsp_data to the start of data memory, put
 * the address of the first lambent_job in the first word of the latter, and run from 0. The program halts after
 * the last job. It uses all of data memory, and only relative branches, so it needs no linking of its own. */
BUFFER_BLOCKS = 14
#include "lambent_shade_rsp.inc"

        .section .rodata
        .balign 16
        .globl lambent_rsp_data, lambent_rsp_program, lambent_rsp_end

lambent_rsp_data:
        .word 0, 0, 0, 0
        lambent_constants

lambent_rsp_program:
        lw      next_job, 0($0)
        li      jobs_end, 0
        li      constants, 0x10
        bal     1f
        li      work, 0x60
        break
        nop
1:      move    finished, $31
        lambent_shade_jobs

        .balign 8
lambent_rsp_end:
