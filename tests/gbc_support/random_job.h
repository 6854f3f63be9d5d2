#pragma once

#include <random>

#include "gbc_support/built.h"
#include "gbc_support/subjects.h"

namespace lambent::test {

// A random subject with random flags, for property tests. Some combinations are ones that Lambent must refuse.
class RandomJob {
public:
    RandomJob(unsigned seed, int most_width, int most_height);

    int any(int first, int last) { return first + static_cast<int>(random_() % (last - first + 1)); }
    // One time in three.
    void sometimes(const std::string& flag, const std::string& value);
    std::string description() const;

    std::string kind;  // an engine, or a layer
    Shape shape;
    Flags flags;

private:
    std::mt19937 random_;
};

// Where a test's seeds start. It is fixed unless GoogleTest shuffles, as `make soak-gbc` has it do.
unsigned first_seed();

}  // namespace lambent::test
