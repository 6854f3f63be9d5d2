/* The RSP's kernels as an overlay of libdragon's command queue, beside tiny3d's and the mixer's. */
#include <rsp_queue.inc>
#include <rsp_rdpq.inc>

BUFFER_BLOCKS = 10
#include "../shading/lambent_shade_rsp.inc"

        .data
        RSPQ_BeginOverlayHeader
        RSPQ_DefineCommand shade_command, 8
        RSPQ_DefineCommand load_command, 12
        RSPQ_DefineCommand load_command, 20
        RSPQ_DefineCommand load_command, 28
        RSPQ_EndOverlayHeader
        RSPQ_EmptySavedState
        .balign 16
shade_constants:
        lambent_constants

        .bss
        .balign 16
shade_work:
        .space WORK_BYTES

        .text
/* Its two words hold the addresses of the first job and of the end of the last. */
shade_command:
        move    finished, $31
        jal     DMAWaitIdle
        move    jobs_end, $5
        sll     next_job, $4, 8
        srl     next_job, next_job, 8
        li      constants, %lo(shade_constants)
        li      work, %lo(shade_work)
        lambent_shade_jobs

/* Waits for the RDP's triangles, then loads texels or palettes. After the first word, each load has two: the RDP's
 * opcode above the address, and the low word of that command. As rdpq commands, these would cost five times as much. */
load_command:
        li      s4, %lo(shade_work)
        lui     t0, 0xE600 /* sync load */
        sw      t0, 0(s4)
        sw      zero, 4(s4)
        lui     t0, 0xE700 /* sync pipe */
        sw      t0, 8(s4)
        sw      zero, 12(s4)
        addiu   s3, s4, 16
        subu    t4, rspq_dmem_buf_ptr, rspq_cmd_size
        addiu   t4, t4, 4
        lui     t3, 0xFD10 /* set texture image, of 16-bit colours */
1:      lw      t0, %lo(RSPQ_DMEM_BUFFER)(t4)
        lw      t1, %lo(RSPQ_DMEM_BUFFER) + 4(t4)
        addiu   t4, t4, 8
        sw      t3, 0(s3)
        sw      t0, 4(s3)
        sb      zero, 4(s3)
        srl     t0, t0, 24
        sll     t0, t0, 24
        sw      t0, 8(s3)
        sw      t1, 12(s3)
        bne     t4, rspq_dmem_buf_ptr, 1b
        addiu   s3, s3, 16
        j       RDPQ_Send
        nop
