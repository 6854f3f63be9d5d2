#pragma once

#include "gbc/hosts/host.h"

namespace lambent::gbc {

// Cuts straight code into steps, at which a game can take the processor back. For the viewer it writes nothing.
class Pacer {
public:
    // The most of a step that may have gone before a routine of `draw` starts.
    static constexpr int head_start = 1000;

    explicit Pacer(const Host& host) : host_(&host) {}

    bool is_due(const Code& code, int ahead) const {
        const auto step = host_->allowed.step_cycles;
        return step && code.cycles() + earlier_ + ahead > *step;
    }
    // Pauses here unless the step has time for `ahead` more cycles. A and the flags must be free, unless kept.
    void offer(Code& code, int ahead, bool keep_a = false) {
        if (!is_due(code, ahead)) return;
        if (keep_a) code.push(AF);
        host_->write_pause(code);
        earlier_ = -code.cycles();
        if (keep_a) code.pop(AF);
    }
    // Before another routine of `draw`.
    void hand_over(Code& code) { offer(code, host_->allowed.step_cycles.value_or(0) - head_start / 2); }
    // For cycles that the code being written does not count: earlier sections', or longer waits than predicted.
    void add(int cycles) { earlier_ += cycles; }

private:
    const Host* host_;
    int earlier_ = head_start;
};

}  // namespace lambent::gbc
