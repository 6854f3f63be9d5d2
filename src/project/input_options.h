#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "project/model_options.h"

namespace lambent {

enum class NormalSpace { automatic, camera, camera_dx, camera_z_away, world, world_z_up, made };

struct Size {
    int width = 0;
    int height = 0;
    bool operator==(const Size&) const = default;
};

// The settings for a material, an object or a masked area.
struct PartOptions {
    std::string name;
    std::filesystem::path mask;  // white where the part is; empty if the input names the part
    std::filesystem::path show;  // a second input
    bool hidden = false;
    std::optional<Rgb8> color;
    std::optional<bool> unlit;
    std::optional<float> highlight;
    std::optional<float> tightness;
    std::optional<float> glow;

    bool operator==(const PartOptions&) const = default;
};

struct InputOptions : ModelOptions {
    bool operator==(const InputOptions&) const = default;

    std::optional<Size> size;
    bool scrolls = false;  // so an image may be larger than the screen
    std::optional<int> rows;
    std::vector<PartOptions> parts;
    std::vector<std::string> hide;

    // For images.
    NormalSpace normals = NormalSpace::automatic;
    std::filesystem::path albedo;  // empty to find it by name
    bool find_albedo = true;
    std::optional<Size> frame;
    bool height = false;
    std::optional<float> depth;
    std::optional<float> play;
    std::string view_layer;

    // For maps: a mask image, a folder of them, a Tiled layer's name or "none". Empty to find the walls by name.
    std::filesystem::path walls;

    // Whether the user has said that the images are normal maps.
    bool vouches_for_normals() const { return normals != NormalSpace::automatic && normals != NormalSpace::made; }
};

std::vector<Option> input_options();

}  // namespace lambent
