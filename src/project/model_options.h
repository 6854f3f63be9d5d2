#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/option.h"

namespace lambent {

enum class UpAxis { x, y, z };

// Angles are in degrees.
struct ModelOptions {
    std::optional<int> views;
    std::vector<float> tilt;  // none, one, or the first and last rows'
    std::optional<float> turn;
    std::optional<float> span;
    std::optional<UpAxis> up;
    std::string animation;
    bool skip_missing = false;
};

std::vector<Option> model_options();

}  // namespace lambent
