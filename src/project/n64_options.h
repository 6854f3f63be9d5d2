#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <optional>
#include <vector>

#include "base/artifacts.h"
#include "base/report.h"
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
    int rate = 30;               // frames a second on NTSC
    bool has_shadows = true;     // of an object, on itself
    std::filesystem::path ipl3;  // "none" for the stub; if empty, `finish_rom` decides
    // Set by a client that has libdragon's tools: puts their boot code before the program.
    std::function<Bytes(Bytes program, const std::string& title, Report&)> finish_rom;
};

std::vector<Option> n64_options();

}  // namespace lambent
