#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace lambent {

// In lower case: "heroNormal_01" is hero, normal, 01.
std::vector<std::string> words_in(const std::string& name);

enum class Green { up, down };

// The direction that a normal map's name gives for its green: up for OpenGL, GL or OGL, and down for DirectX or DX.
std::optional<Green> green_from_name(const std::filesystem::path& path);

enum class MapRole {
    plain,  // the name does not say
    color,
    normal,
    height,
    other,  // roughness, occlusion and the like
};

// What a file's name says that it holds, and what it is a map of. Names are compared as lower-case words, each with a
// space after it: "heroNormal_01.png" is "hero normal 01 ".
struct MapName {
    explicit MapName(const std::filesystem::path& path);

    MapRole role = MapRole::plain;
    char letter = 0;  // the lone letter that gave the role, if one did. It may only name a frame: north, or the third.
    std::string whole;    // every word but fillers, such as "map" and "gl"
    std::string subject;  // the same without the role's word
    std::string family;   // the same without a resolution, such as 2k, or a colour variant's number
};

}  // namespace lambent
