// The part of oneTBB that Lambent uses, on one thread. Threads need shared memory, which a plain static host denies.
#pragma once

#include <cstddef>

namespace tbb {

template <class Index>
class blocked_range {
public:
    blocked_range(Index first, Index last, std::size_t /*grain*/ = 1) : begin_(first), end_(last) {}
    Index begin() const { return begin_; }
    Index end() const { return end_; }
    std::size_t size() const { return end_ - begin_; }
    bool is_divisible() const { return false; }

private:
    Index begin_, end_;
};

template <class Index, class Work>
void parallel_for(Index first, Index last, const Work& work) {
    for (Index index = first; index < last; ++index) work(index);
}

template <class Index, class Work>
void parallel_for(const blocked_range<Index>& range, const Work& work) {
    if (range.begin() < range.end()) work(range);
}

}  // namespace tbb
