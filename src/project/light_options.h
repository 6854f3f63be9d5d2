#pragma once

#include <filesystem>
#include <glm/vec3.hpp>
#include <optional>
#include <vector>

#include "project/option.h"

namespace lambent {

enum class Look { standard, classic };

// Colours are linear. What is not set is left to the console's default look.
struct LightOptions {
    Look look = Look::standard;
    std::optional<glm::vec3> color;
    std::optional<glm::vec3> ambient;
    std::optional<float> highlight;
    std::optional<float> tightness;
    std::optional<float> exposure;
    bool shadows = true;
    std::optional<Rgb8> background;
    std::filesystem::path sky;
};

std::vector<Option> light_options();

}  // namespace lambent
