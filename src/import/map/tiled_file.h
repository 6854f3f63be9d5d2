#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "base/files.h"

// Tiled saves the same things as XML or as JSON. Both are read into the shape of its JSON format, in which XML leaves
// numbers as text, so the rest of the importer knows one format.
namespace lambent::tiled {

using Node = nlohmann::json;

// A map, a tileset or an object template. Throws an Error that names it if it is damaged.
Node read_file(Files& files, const std::filesystem::path& path);
// The file that another names. Throws an Error that names both if it is missing.
std::filesystem::path find_file(Files& files, const std::filesystem::path& named_by, const std::string& name);

// Members that are absent, or of another type, give the default.
const Node& member(const Node& node, const char* key);
std::string text(const Node& node, const char* key);
double number(const Node& node, const char* key, double otherwise = 0);
// Within a range in which products of two cannot overflow a float, nor sums an int.
float length(const Node& node, const char* key, float otherwise = 0);
int whole(const Node& node, const char* key, int otherwise = 0);
glm::vec2 pair(const Node& node, const char* first, const char* second);
bool flag(const Node& node, const char* key, bool otherwise = false);
// #RRGGBB or #AARRGGBB.
std::optional<glm::u8vec4> color(const Node& node, const char* key);

// The custom property with this name, in any case; null if there is none. Its member "value" holds its value.
const Node& property(const Node& node, std::string_view name);

// What artists call things.
enum class Purpose { wall, lamp };
// By the node's custom property, if it has one that is named for the purpose.
std::optional<bool> is_marked_as(const Node& node, Purpose purpose);
// By such a property, or else by the last word of its class, type or name.
bool serves_as(const Node& node, Purpose purpose);

}  // namespace lambent::tiled
