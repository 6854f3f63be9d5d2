#include "import/map/tiled_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <pugixml.hpp>
#include <set>
#include <sstream>

#include "base/error.h"
#include "base/names.h"
#include "import/find_file.h"
#include "import/image/map_name.h"
#include "import/text.h"

namespace lambent::tiled {
namespace {

constexpr int deepest_nesting = 100;

Error damaged(const std::filesystem::path& path, std::string_view cause) {
    return Error(fmt::format("{}: the file is truncated or damaged ({})", path.string(), cause),
                 "save it again from Tiled");
}

Node from_xml(const pugi::xml_node& element, const std::filesystem::path& path, int depth);

// A layer's <data>, or one <chunk> of it.
void add_tile_data(const pugi::xml_node& data, Node& node, const std::filesystem::path& path, int depth) {
    for (const pugi::xml_attribute attribute : data.attributes()) node[attribute.name()] = attribute.value();
    if (data.child("tile")) {
        for (const pugi::xml_node tile : data.children("tile")) node["data"].push_back(tile.attribute("gid").as_uint());
    } else if (*data.text().get() != 0) {
        node["data"] = data.text().get();
    }
    if (depth == deepest_nesting) throw damaged(path, "it nests too deeply");
    for (const pugi::xml_node chunk : data.children("chunk"))
        add_tile_data(chunk, node["chunks"].emplace_back(), path, depth + 1);
}

void add_child(const pugi::xml_node& child, bool is_in_tile, Node& node, const std::filesystem::path& path, int depth) {
    static const std::map<std::string_view, const char*> lists{
        {"tileset", "tilesets"}, {"tile", "tiles"},         {"object", "objects"},   {"layer", "layers"},
        {"group", "layers"},     {"objectgroup", "layers"}, {"imagelayer", "layers"}};
    const std::string name = child.name();
    if (name == "data") return add_tile_data(child, node, path, depth);
    Node converted = from_xml(child, path, depth);
    if (name == "image") {
        node["image"] = text(converted, "source");
        node["transparentcolor"] = text(converted, "trans");
    } else if (name == "properties" || name == "animation") {
        for (const pugi::xml_node item : child.children()) node[name].push_back(from_xml(item, path, depth));
    } else if (name == "polygon" || name == "polyline") {
        std::istringstream points(text(converted, "points"));
        char comma = 0;
        for (double x = 0, y = 0; points >> x >> comma >> y;) node[name].push_back({{"x", x}, {"y", y}});
    } else if (name == "ellipse" || name == "point") {
        node[name] = true;
    } else if (lists.contains(name) && !is_in_tile) {
        if (lists.at(name) == std::string_view("layers")) converted["type"] = name == "layer" ? "tilelayer" : name;
        node[lists.at(name)].push_back(std::move(converted));
    } else {
        node[name] = std::move(converted);
    }
}

Node from_xml(const pugi::xml_node& element, const std::filesystem::path& path, int depth) {
    if (depth == deepest_nesting) throw damaged(path, "it nests too deeply");
    Node node = Node::object();
    for (const pugi::xml_attribute attribute : element.attributes()) node[attribute.name()] = attribute.value();
    const std::string_view name = element.name();
    for (const pugi::xml_node child : element.children()) {
        if (child.type() == pugi::node_element)
            add_child(child, name == "tile" || name == "template", node, path, depth + 1);
    }
    return node;
}

bool is_named_for(const std::string& name, Purpose purpose) {
    static const std::set<std::string_view> walls{"wall",  "collision", "collider", "collide", "collidable",
                                                  "solid", "obstacle",  "blocking", "blocked", "occluder"};
    static const std::set<std::string_view> lamps{"lamp", "light", "torch", "torche"};
    std::vector<std::string> words = words_in(name);
    // "Collision Layer 2" is about collisions, but "light switch" is no light.
    std::erase_if(words, [](const std::string& word) { return word == "layer" || word == "tiles" || word[0] <= '9'; });
    if (words.empty()) return false;
    if (words.back().ends_with('s')) words.back().pop_back();
    return (purpose == Purpose::wall ? walls : lamps).contains(words.back());
}

}  // namespace

Node read_file(Files& files, const std::filesystem::path& path) {
    Bytes bytes = files.read(path);
    const auto first = std::ranges::find_if(bytes, [](std::uint8_t byte) { return byte == '<' || byte == '{'; });
    if (first != bytes.end() && *first == '{') {
        const auto check_depth = [&](int depth, Node::parse_event_t, Node&) {
            if (depth > deepest_nesting) throw damaged(path, "it nests too deeply");
            return true;
        };
        try {
            return Node::parse(as_text(bytes), check_depth);
        } catch (const Node::exception& fault) {
            throw damaged(path, fault.what());
        }
    }
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer_inplace(bytes.data(), bytes.size());
    if (!result) throw damaged(path, result.description());
    try {
        return from_xml(document.document_element(), path, 0);
    } catch (const Node::exception& fault) {
        throw damaged(path, fault.what());
    }
}

std::filesystem::path find_file(Files& files, const std::filesystem::path& named_by, const std::string& name) {
    if (const auto found = find_named_file(files, named_by.parent_path(), name)) return found->lexically_normal();
    throw Error(fmt::format("{}: it needs '{}', which is missing", named_by.string(), name),
                "put the file there, or locate it in Tiled and save again");
}

const Node& member(const Node& node, const char* key) {
    static const Node nothing;
    const auto found = node.find(key);
    return found == node.end() ? nothing : *found;
}

std::string text(const Node& node, const char* key) {
    const Node& value = member(node, key);
    return value.is_string() ? value.get<std::string>() : "";
}

double number(const Node& node, const char* key, double otherwise) {
    const Node& value = member(node, key);
    if (value.is_number()) return value.get<double>();
    if (value.is_boolean()) return value.get<bool>();
    const std::string digits = lower_case(text(node, key));
    if (digits == "true" || digits == "false") return digits == "true";
    char* end = nullptr;
    const double read = std::strtod(digits.c_str(), &end);
    return end != digits.c_str() && std::isfinite(read) ? read : otherwise;
}

float length(const Node& node, const char* key, float otherwise) {
    constexpr double longest = 1e6;
    return static_cast<float>(std::clamp(number(node, key, otherwise), -longest, longest));
}

int whole(const Node& node, const char* key, int otherwise) {
    return static_cast<int>(length(node, key, static_cast<float>(otherwise)));
}

glm::vec2 pair(const Node& node, const char* first, const char* second) {
    return {length(node, first), length(node, second)};
}

bool flag(const Node& node, const char* key, bool otherwise) { return number(node, key, otherwise) != 0; }

std::optional<glm::u8vec4> color(const Node& node, const char* key) {
    std::string digits = text(node, key);
    std::erase(digits, '#');
    if (digits.size() == 6) digits.insert(0, "ff");
    std::uint32_t bits = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), bits, 16).ptr != digits.data() + 8) return {};
    return glm::u8vec4(bits >> 16, bits >> 8, bits, bits >> 24);
}

const Node& property(const Node& node, std::string_view name) {
    static const Node nothing;
    for (const Node& entry : member(node, "properties")) {
        if (is_same_name(text(entry, "name"), name)) return entry;
    }
    return nothing;
}

std::optional<bool> is_marked_as(const Node& node, Purpose purpose) {
    for (const Node& entry : member(node, "properties")) {
        if (is_named_for(text(entry, "name"), purpose)) return flag(entry, "value", !text(entry, "value").empty());
    }
    return std::nullopt;
}

bool serves_as(const Node& node, Purpose purpose) {
    return is_marked_as(node, purpose)
        .value_or(std::ranges::any_of(std::array{"class", "type", "name"},
                                      [&](const char* key) { return is_named_for(text(node, key), purpose); }));
}

}  // namespace lambent::tiled
