#pragma once

#include <algorithm>

#include "gbc/hosts/host.h"

namespace lambent::gbc {

// A routine for each view, chosen by the pose.
class ViewRoutines {
public:
    void add(const Routine& routine) {
        starts_.push_back(routine.label);
        cycles_.push_back(routine.cycles);
        worst_ = std::max(worst_, routine.cycles);
        sum_ += routine.cycles;
    }
    // Adds write(view) for each view, but once for views that are equal.
    void add_each(const Placement& placement, auto write) {
        for (int view = 0; view < placement.views(); ++view) {
            const int first = placement.first_like(view);
            add(first == view ? write(view) : (*this)[first]);
        }
    }
    Routine operator[](int view) const { return {starts_[view], cycles_[view]}; }
    int mean_below_worst() const { return worst_ - static_cast<int>(sum_ / std::ssize(starts_)); }
    // Its cycles are the slowest view's.
    Routine define(const Host& host, const std::string& name) const {
        Code code(*host.program, Region::rom0);
        const Label start = code.here(name);
        write_jump(code, host, name, true);
        return {start, code.cycles()};
    }
    void write_jump(Code& code, const Host& host, const std::string& name, bool as_call = false) const {
        host.banks().jump_by_index(code, host.view, name + "_table", starts_, as_call);
        code.spend(worst_);
    }

private:
    std::vector<Label> starts_;
    std::vector<int> cycles_;
    int worst_ = 0;
    std::int64_t sum_ = 0;
};

}  // namespace lambent::gbc
