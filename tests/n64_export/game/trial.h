/* What the two trial programs are given, and what they leave in memory. The host reads this file too. */
#ifndef TRIAL_H
#define TRIAL_H

#include <stdint.h>

#define TRIAL_RESULTS 0x80300000 /* a trial_result for each case, TRIAL_RESULT_BYTES apart */
#define TRIAL_RESULT_BYTES 0x30000
#define TRIAL_FINISHED 0x802FFFF0 /* grows by 1 after the last */

#define TRIAL_LOG 0x802FF000 /* what the validator wrote */
#define TRIAL_LOG_BYTES 2048

#define TRIAL_MOST_COLORS 16384

typedef struct trial_result {
    uint32_t cpu_ticks;     /* without waits for the RSP */
    uint32_t elapsed_ticks; /* until the RSP has finished */
    uint32_t shaded_blocks;
    uint32_t heap_bytes;      /* that the model holds */
    uint32_t leaked_bytes;    /* once it is freed */
    float ambient[3], sun[3]; /* in a scene, for an object at the case's place */
    uint32_t unused[5];
    /* The picture follows; or else TRIAL_MOST_COLORS of palettes, and then a word for each vertex. */
} trial_result;

#endif
