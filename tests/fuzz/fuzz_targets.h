#pragma once

#include <string_view>
#include <vector>

#include "base/artifacts.h"

namespace lambent::test {

// `run` gives any bytes to something that Lambent parses or interprets itself. It may throw an Error, which is a clean
// refusal; any other exception is a finding.
struct FuzzTarget {
    std::string_view name;
    void (*run)(const Bytes&);
    std::vector<Bytes> (*seeds)();  // none of which is refused
};

std::vector<FuzzTarget> fuzz_targets();

}  // namespace lambent::test
