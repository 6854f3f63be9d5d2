#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <optional>
#include <vector>

#include "project/option.h"

namespace lambent {

enum class Stage { object, scene };

struct N64Options {
    std::optional<int> triangles;  // by default, what the viewer draws at 30 Hz
    std::optional<int> texture_bytes;
    std::optional<int> index_bits;
    std::optional<int> lamps;
    std::optional<Stage> stage;
    std::optional<int> groups;
    std::optional<glm::vec2> sun;  // azimuth and elevation, in degrees
    float saturation = 1;
    std::filesystem::path ipl3;  // empty to look for n64tool; "none" for the stub
};

std::vector<Option> n64_options();

}  // namespace lambent
