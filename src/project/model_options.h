#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/option.h"

namespace lambent {

enum class UpAxis { x, y, z, minus_x, minus_y, minus_z };

// Angles are in degrees.
struct ModelOptions {
    std::optional<int> views;
    std::vector<float> tilt;  // none, one, or the first and last rows'
    std::optional<float> turn;
    std::optional<float> span;
    std::optional<UpAxis> up;
    std::string animation;
    std::optional<bool> green_down;  // of every normal map; by default, each one's name says
    bool keep_all = false;
    bool skip_missing = false;

    bool operator==(const ModelOptions&) const = default;
};

std::vector<Option> model_options();

}  // namespace lambent
