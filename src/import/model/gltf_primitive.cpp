#include "import/model/gltf_primitive.h"

#include <draco/compression/decode.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <optional>

namespace lambent::gltf {
namespace {

enum class Mode { triangles = 4, strip, fan };

Mode mode_of(const Json& primitive) { return primitive.value("mode", Mode::triangles); }

class PrimitiveReader {
public:
    PrimitiveReader(const File& file, const Json& primitive)
        : file_(file), primitive_(primitive), packed_(extension(primitive, "KHR_draco_mesh_compression")) {
        if (!packed_.empty()) decode_draco();
        vertex_count_ =
            draco_ ? draco_->num_points()
                   : file.item("accessors", primitive.at("attributes").at("POSITION")).at("count").get<std::size_t>();
    }

    void read(const SourceMaterial& material, int first_channel, Mesh& mesh) {
        const Accessor positions = attribute("POSITION").value();
        mesh.triangles = read_triangles();
        keep_used_vertices(mesh.triangles);
        mesh.vertices.resize(used_.size());
        const auto fill = [&](const std::optional<Accessor>& from, const auto& set) {
            for (std::size_t at = 0; from && at < used_.size(); ++at)
                set(mesh.vertices[at], from->vector(used_[at], {0, 0, 0, 1}));
        };
        fill(positions, [](Vertex& vertex, glm::vec4 value) { vertex.position = value; });
        const std::optional<Accessor> normals = attribute("NORMAL");
        fill(normals, [](Vertex& vertex, glm::vec4 value) { vertex.normal = value; });
        fill(attribute("TANGENT"), [](Vertex& vertex, glm::vec4 value) { vertex.tangent = value; });
        fill(attribute("COLOR_0"), [](Vertex& vertex, glm::vec4 value) { vertex.color = value; });
        const std::vector<unsigned> channels = material.uv_channels();
        for (std::size_t set = 0; set < channels.size(); ++set) {
            const std::optional<Accessor> named = attribute(fmt::format("TEXCOORD_{}", channels[set]));
            fill(named ? named : attribute("TEXCOORD_0"),
                 [&](Vertex& vertex, glm::vec4 value) { vertex.uv[set] = value; });
        }
        if (!mesh.bones.empty()) read_influences(mesh);
        for (MorphTarget& target : mesh.targets) {
            const Json& source = primitive_.at("targets").at(target.channel - first_channel);
            target.positions = read_offsets(source, "POSITION");
            if (normals) target.normals = read_offsets(source, "NORMAL");
        }
    }

private:
    void decode_draco() {
        const std::span<const std::uint8_t> bytes = file_.view(packed_.at("bufferView"));
        draco::DecoderBuffer source;
        source.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&source);
        if (!decoded.ok()) file_.refuse("its Draco data cannot be decoded");
        draco_ = std::move(decoded).value();
    }

    Accessor draco_attribute(const Json& id, const Json& accessor) const {
        static const std::map<draco::DataType, Component> components{
            {draco::DT_INT8, Component::i8},    {draco::DT_UINT8, Component::u8},
            {draco::DT_INT16, Component::i16},  {draco::DT_UINT16, Component::u16},
            {draco::DT_UINT32, Component::u32}, {draco::DT_FLOAT32, Component::f32}};
        const draco::PointAttribute* source = draco_->GetAttributeByUniqueId(id);
        if (!source || !components.contains(source->data_type())) file_.refuse("its Draco data lacks an attribute");
        Accessor result{vertex_count_, source->num_components(), components.at(source->data_type()),
                        accessor.value("normalized", false)};
        std::uint8_t* bytes = result.allocate();
        for (draco::PointIndex point(0); point < draco_->num_points(); ++point) {
            std::memcpy(bytes + point.value() * result.stride, source->GetAddressOfMappedIndex(point), result.stride);
        }
        return result;
    }

    Accessor for_each_vertex(const Json& index) const {
        Accessor accessor = file_.accessor(index);
        if (accessor.count < vertex_count_) file_.refuse("a mesh has fewer of an attribute than it has vertices");
        return accessor;
    }

    std::optional<Accessor> attribute(const std::string& name) const {
        const Json& attributes = primitive_.at("attributes");
        if (!attributes.contains(name)) return std::nullopt;
        const Json& ids = member(packed_, "attributes");
        return ids.contains(name) ? draco_attribute(ids[name], file_.item("accessors", attributes[name]))
                                  : for_each_vertex(attributes[name]);
    }

    std::vector<glm::uvec3> read_triangles() const {
        std::vector<glm::uvec3> triangles;
        if (draco_) {
            for (draco::FaceIndex index(0); index < draco_->num_faces(); ++index) {
                const draco::Mesh::Face& face = draco_->face(index);
                triangles.emplace_back(face[0].value(), face[1].value(), face[2].value());
            }
            return triangles;
        }
        const bool is_indexed = primitive_.contains("indices");
        const Accessor indices = is_indexed ? file_.accessor(primitive_["indices"]) : Accessor{};
        const auto corner = [&](unsigned at) { return is_indexed ? indices.index(at) : at; };
        const Mode mode = mode_of(primitive_);
        triangles.resize(triangles_in(file_, primitive_));
        for (unsigned at = 0; at < triangles.size(); ++at) {
            const glm::uvec3 places = mode == Mode::triangles ? glm::uvec3(3 * at, 3 * at + 1, 3 * at + 2)
                                      : mode == Mode::strip   ? glm::uvec3(at, at + 1 + at % 2, at + 2 - at % 2)
                                                              : glm::uvec3(at + 1, at + 2, 0);
            triangles[at] = {corner(places.x), corner(places.y), corner(places.z)};
        }
        return triangles;
    }

    // Many primitives may share one long list of vertices.
    void keep_used_vertices(std::vector<glm::uvec3>& triangles) {
        if (triangles.empty()) return;
        const std::span<unsigned> corners(&triangles[0].x, 3 * triangles.size());
        const auto [lowest, highest] = std::ranges::minmax(corners);
        if (highest >= vertex_count_) file_.refuse("a triangle refers to a vertex that the mesh lacks");
        constexpr unsigned unused = ~0U;
        std::vector<unsigned> places(highest - lowest + 1, unused);
        for (unsigned& corner : corners) {
            unsigned& place = places[corner - lowest];
            if (place == unused) {
                place = used_.size();
                used_.push_back(corner);
            }
            corner = place;
        }
    }

    void read_influences(Mesh& mesh) const {
        mesh.influences.resize(used_.size());
        for (int set = 0;; ++set) {
            const auto joints = attribute(fmt::format("JOINTS_{}", set)),
                       weights = attribute(fmt::format("WEIGHTS_{}", set));
            if (!joints || !weights) return;
            for (std::size_t at = 0; at < used_.size(); ++at) {
                for (int slot = 0; slot < std::min(joints->width, weights->width); ++slot) {
                    const float weight = weights->number(used_[at], slot);
                    const std::uint32_t joint = joints->index(used_[at], slot);
                    if (weight > 0 && joint >= mesh.bones.size())
                        file_.refuse("a vertex refers to a joint that its skin lacks");
                    add_influence(mesh.influences[at], static_cast<int>(joint), weight);
                }
            }
        }
    }

    std::vector<glm::vec3> read_offsets(const Json& target, const char* name) const {
        std::vector<glm::vec3> offsets(used_.size());
        if (!target.contains(name)) return offsets;
        const Accessor source = for_each_vertex(target[name]);
        for (std::size_t at = 0; at < used_.size(); ++at) offsets[at] = source.vector(used_[at]);
        return offsets;
    }

    const File& file_;
    const Json &primitive_, &packed_;
    std::unique_ptr<draco::Mesh> draco_;
    std::size_t vertex_count_ = 0;
    std::vector<unsigned> used_;  // for each of our vertices, the file's
};

}  // namespace

std::int64_t triangles_in(const File& file, const Json& primitive) {
    const Json& attributes = member(primitive, "attributes");
    const Mode mode = mode_of(primitive);
    if (!(primitive.contains("indices") || attributes.contains("POSITION")) || mode < Mode::triangles ||
        mode > Mode::fan)
        return 0;
    const Json& accessor =
        file.item("accessors", primitive.contains("indices") ? primitive["indices"] : attributes["POSITION"]);
    constexpr std::size_t summable = std::size_t{1} << 31;
    const std::size_t corners = accessor.at("count");
    return static_cast<std::int64_t>(
        std::min(mode == Mode::triangles ? corners / 3 : std::max<std::size_t>(corners, 2) - 2, summable));
}

void read_primitive(const File& file, const Json& primitive, const SourceMaterial& material, int first_channel,
                    Mesh& mesh) {
    PrimitiveReader(file, primitive).read(material, first_channel, mesh);
}

}  // namespace lambent::gltf
