#pragma once

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cstddef>
#include <exception>
#include <vector>

namespace lambent {

// Runs work(0) to work(count - 1) in parallel. If several throw, the error is the first one's, at any thread count.
template <class Work>
void for_each_index(std::size_t count, const Work& work) {
    if (count == 1) return work(std::size_t{0});
    std::vector<std::exception_ptr> failures(count);
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
        try {
            // A thread that waits inside one job must not start another, or they would all be in memory at once.
            tbb::this_task_arena::isolate([&] { work(index); });
        } catch (...) {
            failures[index] = std::current_exception();
        }
    });
    for (const auto& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

}  // namespace lambent
