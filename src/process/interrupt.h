#pragma once

namespace lambent {

// Holds back Ctrl-C and its like while temporary files exist. Declare it before what owns them: the program then ends
// as it would have, but only once they are gone.
class InterruptGuard {
public:
    InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
    ~InterruptGuard();

    bool is_interrupted() const;
    // Unwinds to the guard if an interrupt is waiting.
    void check() const;
};

}  // namespace lambent
