#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <vector>

#include "project/option.h"

namespace lambent {

enum class Engine : only::Cases {
    automatic = 0,
    hicolor = only::hicolor,
    palette = only::palette,
    sprite = only::sprite,
    compiled = only::compiled,
    direct = only::direct,
    lamp = only::lamp
};
enum class Layer { picture, map, sprites };
enum class Dither { none, noise, ordered };
// The screen that colours are chosen for: the console's LCD, or one that shows the 15-bit values as sRGB.
enum class Lcd { corrected, raw };

// What is not set is left to the look and the engine.
struct GbcOptions {
    Engine engine = Engine::automatic;
    Layer layer = Layer::picture;
    std::optional<int> cycles;
    std::optional<std::array<Rgb8, 4>> colors;
    std::optional<Dither> dither;
    std::optional<Lcd> lcd;
    bool outline = false;

    int toon_bands = 0;
    glm::vec3 rim{0};  // linear, as is the next
    std::optional<glm::vec3> second_light;
    float second_azimuth = 150;  // degrees on from the first light's
    float second_elevation = 10;
    std::filesystem::path matcap;
    std::filesystem::path backdrop;
    std::vector<Rgb8> locked;  // colours that the light leaves alone

    // For the lamp engine. Sizes are in pixels.
    std::optional<int> radius;
    std::optional<int> lamp_height;
    std::optional<int> moving_lamps;
    std::optional<bool> keeps_spare_tiles;
};

std::vector<Option> gbc_options();

}  // namespace lambent
