#include "process/interrupt.h"

#include <atomic>
#include <csignal>
#include <map>
#include <mutex>

#include "base/error.h"

namespace lambent {
namespace {

// Signals belong to the whole process, so this state must too.
std::atomic<int> waiting_signal = 0;
std::mutex guards_mutex;
int guard_count = 0;
std::map<int, void (*)(int)> usual_handlers;

void hold_back(int signal) {
    void (*const hold)(int) = [](int number) { waiting_signal = number; };
    usual_handlers[signal] = std::signal(signal, hold);
    if (usual_handlers[signal] == SIG_IGN) std::signal(signal, SIG_IGN);
}

}  // namespace

InterruptGuard::InterruptGuard() {
    const std::lock_guard lock(guards_mutex);
    if (guard_count++ > 0) return;
    hold_back(SIGINT);
    hold_back(SIGTERM);
#ifdef SIGHUP
    hold_back(SIGHUP);
    // A file that outgrows `ulimit -f` then fails as it does on a full disk.
    usual_handlers[SIGXFSZ] = std::signal(SIGXFSZ, SIG_IGN);
#endif
}

InterruptGuard::~InterruptGuard() {
    const std::lock_guard lock(guards_mutex);
    if (--guard_count > 0) return;
    for (const auto& [signal, handler] : usual_handlers) std::signal(signal, handler);
    if (const int signal = waiting_signal.exchange(0)) std::raise(signal);
}

bool InterruptGuard::is_interrupted() const { return waiting_signal != 0; }

void InterruptGuard::check() const {
    if (is_interrupted()) throw Error("interrupted");
}

}  // namespace lambent
