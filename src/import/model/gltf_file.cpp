#include "import/model/gltf_file.h"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <cstring>
#include <limits>

#include "base/limits.h"
#include "import/find_file.h"
#include "import/model/model_text.h"
#include "import/model/source_model.h"
#include "import/text.h"

namespace lambent::gltf {
namespace {

template <class Number>
Number number_at(const std::uint8_t* bytes, int place = 0) {
    Number number{};
    std::memcpy(&number, bytes + place * sizeof number, sizeof number);
    return number;
}

// Calls `use` with a value of the component's type.
template <class Use>
auto with_type(Component component, const Use& use) {
    switch (component) {
        case Component::i8: return use(std::int8_t{});
        case Component::u8: return use(std::uint8_t{});
        case Component::i16: return use(std::int16_t{});
        case Component::u16: return use(std::uint16_t{});
        case Component::u32: return use(std::uint32_t{});
        default: return use(float{});
    }
}

std::size_t size_of(const Json& object, const char* key) { return object.value(key, std::size_t{0}); }

}  // namespace

const Json& member(const Json& object, const char* key) {
    static const Json nothing = Json::object();
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? nothing : *found;
}

const Json& extension(const Json& object, const char* name) { return member(member(object, "extensions"), name); }

std::size_t Accessor::item_bytes() const {
    return width * with_type(component, [](auto number) { return sizeof number; });
}

std::uint8_t* Accessor::allocate() {
    stride = item_bytes();
    own = std::make_shared<Bytes>(count * stride);
    first = own->data();
    return own->data();
}

float Accessor::number(std::size_t item, int place) const {
    return with_type(component, [&]<class Number>(Number) {
        const auto value = static_cast<float>(number_at<Number>(first + item * stride, place));
        if (!normalized || std::is_floating_point_v<Number>) return value;
        return std::max(value / static_cast<float>(std::numeric_limits<Number>::max()), -1.F);
    });
}

std::uint32_t Accessor::index(std::size_t item, int place) const {
    return with_type(component, [&]<class Number>(Number) {
        const auto value = number_at<Number>(first + item * stride, place);
        // Some exporters write joints as floats.
        if constexpr (std::is_floating_point_v<Number>) {
            return value >= 0 && value < 1e9F ? static_cast<std::uint32_t>(value) : ~0U;
        } else {
            return static_cast<std::uint32_t>(static_cast<std::make_unsigned_t<Number>>(value));
        }
    });
}

glm::vec4 Accessor::vector(std::size_t item, glm::vec4 rest) const {
    for (int place = 0; place < std::min(width, 4); ++place) rest[place] = number(item, place);
    return rest;
}

File::File(Files& files, std::filesystem::path path, const Bytes& bytes) : files_(files), path_(std::move(path)) {
    if (!as_text(bytes).starts_with("glTF")) {
        json_ = Json::parse(model_text(bytes, path_));
        return;
    }
    // After a GLB's magic, version and length come its chunks, each with its length and type.
    constexpr std::size_t file_header = 12, chunk_header = 8;
    std::span<const std::uint8_t> rest = std::span(bytes).subspan(std::min(file_header, bytes.size()));
    const auto take_chunk = [&] {
        if (rest.size() < chunk_header || number_at<std::uint32_t>(rest.data()) > rest.size() - chunk_header)
            refuse("it is cut short");
        const auto chunk = rest.subspan(chunk_header, number_at<std::uint32_t>(rest.data()));
        rest = rest.subspan(chunk_header + chunk.size());
        return chunk;
    };
    json_ = Json::parse(as_text(take_chunk()));
    if (rest.size() >= chunk_header && as_text(rest).substr(4).starts_with("BIN")) binary_chunk_ = take_chunk();
}

void File::refuse(std::string_view fault) const { throw damaged_model(path_, fault); }

const Json& File::item(const char* list, const Json& index) const {
    const Json& items = member(json_, list);
    if (index.get<std::size_t>() >= items.size())
        refuse(fmt::format("it refers to {}[{}], which it lacks", list, index.dump()));
    return items.at(index.get<std::size_t>());
}

std::span<const std::uint8_t> File::buffer(const Json& index) const {
    const Json& source = item("buffers", index);
    if (!source.contains("uri")) return binary_chunk_;
    if (const auto known = buffers_.find(index); known != buffers_.end()) return known->second;
    const auto& uri = source["uri"].get_ref<const std::string&>();
    if (uri.starts_with("data:")) return buffers_[index] = decode_data_uri(uri);
    const auto file = find_named_file(files_, path_.parent_path(), uri);
    if (!file)
        throw Error(fmt::format("{}: it needs {}, which is missing", path_.string(), uri), "put that beside the model");
    return buffers_[index] = files_.read(*file);
}

std::span<const std::uint8_t> File::range_in_buffer(const Json& range) const {
    const std::span<const std::uint8_t> bytes = buffer(range.at("buffer"));
    const std::size_t offset = size_of(range, "byteOffset"), length = size_of(range, "byteLength");
    if (offset > bytes.size() || length > bytes.size() - offset) {
        refuse(
            fmt::format("{} is cut short", item("buffers", range["buffer"]).value("uri", "its buffer").substr(0, 80)));
    }
    return bytes.subspan(offset, length);
}

Bytes File::decode_meshopt(const Json& packed) const {
    const std::span<const std::uint8_t> source = range_in_buffer(packed);
    const std::size_t count = size_of(packed, "count"), stride = size_of(packed, "byteStride");
    const std::string mode = packed.at("mode"), filter = packed.value("filter", "NONE");
    // The library asserts these.
    constexpr std::size_t widest_vertex = 256;
    const bool fits_mode = mode == "ATTRIBUTES" ? stride > 0 && stride % 4 == 0 && stride <= widest_vertex
                                                : (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0);
    const bool fits_filter = filter == "NONE" || (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) ||
                             (filter == "QUATERNION" && stride == 8) || (filter == "EXPONENTIAL" && stride % 4 == 0);
    if (!fits_mode || !fits_filter || count > limits::file_bytes / stride) {
        refuse(fmt::format("meshopt has no {} {} of {} bytes with the filter {}", count, mode, stride, filter));
    }
    Bytes bytes(count * stride);
    decltype(&meshopt_decodeVertexBuffer) decode = meshopt_decodeIndexBuffer;
    if (mode == "ATTRIBUTES") decode = meshopt_decodeVertexBuffer;
    if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
    if (decode(bytes.data(), count, stride, source.data(), source.size()) != 0)
        refuse("its meshopt data cannot be decoded");
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
    return bytes;
}

std::span<const std::uint8_t> File::view(const Json& index) const {
    const std::scoped_lock lock(mutex_);
    const Json& source = item("bufferViews", index);
    const Json& packed = extension(source, "EXT_meshopt_compression");
    if (packed.empty()) return range_in_buffer(source);
    if (const auto known = decoded_views_.find(index); known != decoded_views_.end()) return known->second;
    return decoded_views_[index] = decode_meshopt(packed);
}

void File::point_into_view(Accessor& accessor, const Json& place) const {
    const std::span<const std::uint8_t> bytes = view(place.at("bufferView"));
    const std::size_t offset = size_of(place, "byteOffset"), size = accessor.item_bytes();
    accessor.stride = std::max(size_of(item("bufferViews", place["bufferView"]), "byteStride"), size);
    if (accessor.count == 0) return;
    if (offset > bytes.size() || size > bytes.size() - offset ||
        accessor.count - 1 > (bytes.size() - offset - size) / accessor.stride) {
        refuse("an accessor runs past the end of its data");
    }
    accessor.first = bytes.data() + offset;
}

Accessor File::accessor(const Json& index) const {
    static const std::map<std::string, int> widths{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const Json& source = item("accessors", index);
    const auto width = widths.find(source.at("type"));
    Accessor result{.count = size_of(source, "count"),
                    .component = source.at("componentType"),
                    .normalized = source.value("normalized", false)};
    if (width == widths.end() || result.component < Component::i8 || result.component > Component::f32 ||
        result.count > 3 * limits::triangles) {
        refuse(fmt::format("accessors[{}] has an impossible type or count", index.dump()));
    }
    result.width = width->second;
    if (source.contains("bufferView")) point_into_view(result, source);
    const Json& sparse = member(source, "sparse");
    if (result.first && sparse.empty()) return result;

    const Accessor dense = result;
    std::uint8_t* bytes = result.allocate();
    const auto copy = [&](const Accessor& from, std::size_t from_item, std::size_t to_item) {
        if (to_item >= result.count) refuse("a sparse accessor replaces an item that it lacks");
        std::memcpy(bytes + to_item * result.stride, from.first + from_item * from.stride, result.stride);
    };
    for (std::size_t at = 0; dense.first && at < dense.count; ++at) copy(dense, at, at);
    if (sparse.empty()) return result;
    Accessor places{size_of(sparse, "count"), 1, sparse.at("indices").at("componentType")};
    Accessor values{places.count, result.width, result.component};
    point_into_view(places, sparse["indices"]);
    point_into_view(values, sparse.at("values"));
    for (std::size_t at = 0; at < places.count; ++at) copy(values, at, places.index(at));
    return result;
}

Bytes decode_data_uri(std::string_view uri) { return from_base64(uri.substr(uri.find(',') + 1)); }

}  // namespace lambent::gltf
