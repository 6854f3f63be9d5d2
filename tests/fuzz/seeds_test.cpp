#include <gtest/gtest.h>

#include "fuzz/fuzz_targets.h"

namespace lambent::test {
namespace {

// A fuzzer whose seeds are refused would explore little but the refusal.
TEST(Fuzzing, EverySeedIsAccepted) {
    for (const FuzzTarget& target : fuzz_targets()) {
        for (const Bytes& seed : target.seeds()) EXPECT_NO_THROW(target.run(seed)) << target.name;
    }
}

}  // namespace
}  // namespace lambent::test
