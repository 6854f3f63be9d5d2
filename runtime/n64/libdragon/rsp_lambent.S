/* The RSP's kernels as an overlay of libdragon's command queue, beside tiny3d's and the mixer's. */
#include <rsp_queue.inc>

BUFFER_BLOCKS = 14
#include "../shading/lambent_shade_rsp.inc"

        .data
        RSPQ_BeginOverlayHeader
        RSPQ_DefineCommand shade_command, 8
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
