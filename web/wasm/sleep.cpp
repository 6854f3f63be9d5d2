// Emscripten's own nanosleep spins, so --watch would hold a whole core. Only Node.js gets here.
#include <emscripten.h>

#include <ctime>

// clang-format off
EM_JS(void, wait_milliseconds, (double time), { Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, time); });
// clang-format on

extern "C" int nanosleep(const timespec* time, timespec* /*left*/) {
    wait_milliseconds(1e3 * static_cast<double>(time->tv_sec) + 1e-6 * time->tv_nsec);
    return 0;
}
