#pragma once

#include <filesystem>
#include <glm/vec4.hpp>
#include <map>
#include <memory>
#include <mutex>
#include <nlohmann/json.hpp>
#include <span>

#include "base/files.h"

namespace lambent::gltf {

using Json = nlohmann::json;

// The object's member, or an empty object, which also reads as an empty list.
const Json& member(const Json& object, const char* key);
const Json& extension(const Json& object, const char* name);

// A list of numbers as a vector, or `fallback` if the object lacks it.
template <class Vector>
Vector vector_of(const Json& object, const char* key, Vector fallback) {
    const Json& numbers = member(object, key);
    for (int i = 0; i < Vector::length() && !numbers.empty(); ++i) numbers.at(i).get_to(fallback[i]);
    return fallback;
}

enum class Component { i8 = 5120, u8, i16, u16, u32 = 5125, f32 };

// A list of scalars, vectors or matrices in any of glTF's number formats. All of it lies within its bytes.
struct Accessor {
    std::size_t count = 0;
    int width = 1;  // components in an item
    Component component = Component::f32;
    bool normalized = false;
    const std::uint8_t* first = nullptr;
    std::size_t stride = 0;
    std::shared_ptr<Bytes> own;  // if it is not simply a part of the file

    std::size_t item_bytes() const;
    // Gives it zeroed bytes of its own.
    std::uint8_t* allocate();
    float number(std::size_t item, int place = 0) const;
    std::uint32_t index(std::size_t item, int place = 0) const;
    // With the components that it lacks taken from `rest`.
    glm::vec4 vector(std::size_t item, glm::vec4 rest = glm::vec4(0)) const;
};

// A .gltf or .glb: its JSON, and the data that this refers to. Any thread may use it.
// Faults come out as an Error, or as a Json::exception.
class File {
public:
    // The bytes must outlive it.
    File(Files& files, std::filesystem::path path, const Bytes& bytes);

    const Json& json() const { return json_; }
    const std::filesystem::path& path() const { return path_; }
    // An item of one of the file's lists, such as "nodes".
    const Json& item(const char* list, const Json& index) const;
    [[noreturn]] void refuse(std::string_view fault) const;

    // Decoded, if meshopt has compressed it.
    std::span<const std::uint8_t> view(const Json& index) const;
    Accessor accessor(const Json& index) const;

private:
    std::span<const std::uint8_t> buffer(const Json& index) const;
    std::span<const std::uint8_t> range_in_buffer(const Json& range) const;
    Bytes decode_meshopt(const Json& packed) const;
    void point_into_view(Accessor& accessor, const Json& place) const;

    Files& files_;
    std::filesystem::path path_;
    Json json_;
    std::span<const std::uint8_t> binary_chunk_;
    mutable std::mutex mutex_;
    mutable std::map<std::size_t, Bytes> buffers_, decoded_views_;
};

// The bytes of a "data:" URI.
Bytes decode_data_uri(std::string_view uri);

}  // namespace lambent::gltf
