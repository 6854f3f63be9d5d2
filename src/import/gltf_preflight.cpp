#include "import/gltf_preflight.h"

#include <draco/compression/decode.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <span>

#include "base/limits.h"
#include "import/find_file.h"
#include "import/model_size.h"

namespace lambent {
namespace {

using nlohmann::json;

// A GLB starts with its magic, version and length, then its JSON chunk's length and type.
using GlbHeader = std::array<std::uint32_t, 5>;

json& item_of(json& gltf, const char* list, const json& index) { return gltf.at(list).at(index.get<std::size_t>()); }

template <class Visit>
void for_each_primitive(json& gltf, const Visit& visit) {
    for (json& mesh : gltf.at("meshes")) {
        for (json& primitive : mesh.at("primitives")) visit(primitive);
    }
}

std::int64_t count_triangles(json& gltf) {
    double corners = 0;
    for_each_primitive(gltf, [&](json& part) {
        const json& accessor = part.contains("indices") ? part["indices"] : part.at("attributes").at("POSITION");
        corners += item_of(gltf, "accessors", accessor).at("count").get<double>();
    });
    return static_cast<std::int64_t>(std::clamp(corners / 3, 0., 1e18));
}

Bytes decode_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Bytes bytes;
    unsigned bits = 0, held = 0;
    for (const char digit : text.substr(0, text.find('='))) {
        bits = bits << 6 | (digits.find(digit) & 63);
        if ((held += 6) >= 8) bytes.push_back(bits >> (held -= 8));
    }
    return bytes;
}

// Assimp 5.2 loses the indices of a Draco mesh when they are 32 bits wide, as they are in any large mesh.
// They are decoded here into a buffer of their own, to which a copy of the file refers.
class DracoMender {
public:
    DracoMender(Files& files, json& gltf, std::filesystem::path path, std::optional<GlbHeader> glb)
        : files_(files), gltf_(gltf), path_(std::move(path)), glb_(glb) {}

    Artifacts mend() {
        for_each_primitive(gltf_, [&](json& part) { decode_indices(part); });
        if (indices_.empty()) return {};
        const std::string name = "decoded draco indices";
        gltf_["buffers"].push_back({{"uri", name}, {"byteLength", indices_.size()}});
        return {{name, std::move(indices_)}, {path_, rewritten_file()}};
    }

private:
    void decode_indices(json& part) {
        constexpr int unsigned_int = 5125;
        const json packed = part.value("/extensions/KHR_draco_mesh_compression/bufferView"_json_pointer, json());
        if (packed.is_null() || !part.contains("indices")) return;
        json& accessor = item_of(gltf_, "accessors", part["indices"]);
        if (accessor.at("componentType") != unsigned_int || accessor.contains("bufferView")) return;
        const json view = item_of(gltf_, "bufferViews", packed);
        const Bytes& bytes = buffer(view.at("buffer"));
        const std::size_t offset = std::min(view.value("byteOffset", std::size_t{0}), bytes.size());
        draco::DecoderBuffer source;
        source.Init(reinterpret_cast<const char*>(bytes.data() + offset),
                    std::min(view.at("byteLength").get<std::size_t>(), bytes.size() - offset));
        const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&source);
        if (!decoded.ok()) return;
        const draco::Mesh& mesh = *decoded.value();
        accessor["bufferView"] = gltf_["bufferViews"].size();
        gltf_["bufferViews"].push_back({{"buffer", gltf_["buffers"].size()},
                                        {"byteOffset", indices_.size()},
                                        {"byteLength", mesh.num_faces() * sizeof(draco::Mesh::Face)}});
        for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
            const auto* start = reinterpret_cast<const std::uint8_t*>(&mesh.face(face));
            indices_.insert(indices_.end(), start, start + sizeof(draco::Mesh::Face));
        }
    }

    const Bytes& buffer(std::size_t index) {
        const auto [entry, is_new] = buffers_.try_emplace(index);
        Bytes& bytes = entry->second;
        if (!is_new) return bytes;
        const std::string uri = gltf_.at("buffers").at(index).value("uri", "");
        constexpr std::size_t chunk_header = 8;
        if (uri.empty() && glb_) bytes = after_json(chunk_header);
        if (uri.starts_with("data:")) return bytes = decode_base64(uri.substr(uri.find(',') + 1));
        if (const auto file = find_named_file(files_, path_.parent_path(), uri)) bytes = files_.read(*file);
        return bytes;
    }

    Bytes after_json(std::size_t skipped) const {
        Bytes file = files_.read(path_);
        file.erase(file.begin(), file.begin() + std::min(sizeof(GlbHeader) + (*glb_)[3] + skipped, file.size()));
        return file;
    }

    Bytes rewritten_file() const {
        std::string text = gltf_.dump();
        if (!glb_) return to_bytes(text);
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const Bytes rest = after_json(0);
        GlbHeader header = *glb_;
        header[2] = sizeof header + text.size() + rest.size();
        header[3] = text.size();
        Bytes file = to_bytes(std::string(reinterpret_cast<const char*>(header.data()), sizeof header) + text);
        file.insert(file.end(), rest.begin(), rest.end());
        return file;
    }

    Files& files_;
    json& gltf_;
    std::filesystem::path path_;
    std::optional<GlbHeader> glb_;
    std::map<std::size_t, Bytes> buffers_;
    Bytes indices_;
};

}  // namespace

Artifacts preflight_gltf(Files& files, const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::optional<GlbHeader> glb;
    if (file.peek() == 'g') file.read(reinterpret_cast<char*>(glb.emplace().data()), sizeof(GlbHeader));
    try {
        std::string text(glb ? std::min<std::uintmax_t>((*glb)[3], file_size(path)) : file_size(path), ' ');
        file.read(text.data(), std::ssize(text));
        json gltf = json::parse(text);
        check_triangle_count(count_triangles(gltf), path);
        return DracoMender(files, gltf, path, glb).mend();
    } catch (const json::exception&) {
        return {};  // Assimp names the fault
    }
}

}  // namespace lambent
