#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "project/input_options.h"

namespace lambent {

// One key under a project file's [parts.NAME].
struct PartKey {
    std::string_view name;
    std::string_view example;
    std::string_view help;
    void (*set)(PartOptions&, const std::string& value);
    bool is_path = false;
};

const std::vector<PartKey>& part_keys();

}  // namespace lambent
