// See parallel_for.h.
#pragma once

namespace tbb::this_task_arena {

inline int max_concurrency() { return 1; }

template <class Work>
auto isolate(const Work& work) {
    return work();
}

}  // namespace tbb::this_task_arena
