#include "import/model/obj_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#define TINYOBJLOADER_USE_DOUBLE
#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <istream>
#include <streambuf>
#include <unordered_map>
#include <utility>

#include "base/color.h"
#include "base/names.h"
#include "base/parallel.h"
#include "import/find_file.h"
#include "import/model/model_text.h"
#include "import/model/mtl_reader.h"
#include "import/model/polygon.h"
#include "import/text.h"

namespace lambent {
namespace {

// Lets tinyobjloader read text in place, and tells which line it has just read.
class ObjText : public std::streambuf {
public:
    explicit ObjText(std::string_view text) : text_(text) {
        // A backslash joins a line of numbers to the next. After anything else, it ends a Windows folder.
        for (std::size_t at = text_.find('\\', 1); at != std::string::npos; at = text_.find('\\', at + 1)) {
            const std::size_t end = text_.find_first_not_of('\r', at + 1);
            const bool follows_number = std::string_view(" 0123456789").find(text_[at - 1]) != std::string_view::npos;
            if (follows_number && end != std::string::npos && text_[end] == '\n')
                text_.replace(at, end + 1 - at, end + 1 - at, ' ');
        }
        setg(text_.data(), text_.data(), text_.data() + text_.size());
    }

    std::string_view all() const { return text_; }
    std::string_view last_line() const {
        const auto is_break = [](char letter) { return letter == '\n' || letter == '\r'; };
        const char* end = gptr();
        while (end > eback() && is_break(end[-1])) --end;
        const char* start = end;
        while (start > eback() && !is_break(start[-1])) --start;
        return {start, end};
    }

private:
    std::string text_;
};

// The faces of one object or group that have one material.
struct ObjPart {
    int node = 0;
    std::string material;
    std::vector<glm::ivec3> corners;  // position, UV and normal, from 0; -1 for none
    std::vector<int> polygon_sizes;
};

class ObjReader {
public:
    ObjReader(const std::filesystem::path& path, const Bytes& bytes, const ImportLog& log)
        : path_(path),
          log_(log),
          text_(model_text(bytes, path)),
          top_(model_.add_node(path.filename().string(), SourceModel::root)) {}

    SourceModel read() && {
        parse();
        // Floats would tear a distant model, so its vertices are taken about one of them.
        constexpr double distant = 4096;
        if (!positions_.empty() && glm::length(positions_[positions_.size() / 2]) > distant) {
            model_.nodes[top_].transform[3] = glm::vec4(positions_[positions_.size() / 2], 1);
        }
        read_libraries();
        model_.meshes.resize(parts_.size());
        for (int index = 0; index < std::ssize(parts_); ++index) {
            model_.meshes[index].name = model_.nodes[parts_[index].node].name;
            model_.meshes[index].material = material_named(parts_[index].material);
            model_.add_instance(parts_[index].node, index);
            if (!colors_.empty()) model_.painted_meshes.insert(index);
        }
        for_each_index(parts_.size(), [&](std::size_t index) { fill_mesh(parts_[index], model_.meshes[index]); });
        return std::move(model_);
    }

private:
    static ObjReader& self(void* reader) { return *static_cast<ObjReader*>(reader); }

    void parse() {
        tinyobj::callback_t calls;
        calls.vertex_cb = [](void* to, double x, double y, double z, double) { self(to).add_position({x, y, z}); };
        calls.normal_cb = [](void* to, double x, double y, double z) { self(to).normals_.emplace_back(x, y, z); };
        calls.texcoord_cb = [](void* to, double u, double v, double) { self(to).uvs_.emplace_back(u, 1 - v); };
        calls.index_cb = [](void* to, tinyobj::index_t* corners, int count) {
            self(to).add_face({corners, corners + count});
        };
        calls.usemtl_cb = [](void* to, const char* name, int) {
            self(to).material_ = as_utf8(std::string(trimmed(name)));
            self(to).part_ = -1;
        };
        calls.object_cb = [](void* to, const char* name) {
            ObjReader& reader = self(to);
            reader.object_ = reader.enter(reader.top_, std::string(trimmed(name)));
        };
        calls.group_cb = [](void* to, const char** names, int count) {
            ObjReader& reader = self(to);
            reader.enter(reader.object_ < 0 ? reader.top_ : reader.object_,
                         fmt::to_string(fmt::join(names, names + count, " ")));
        };
        std::istream stream(&text_);
        tinyobj::LoadObjWithCallback(stream, calls, this);
    }

    int enter(int parent, const std::string& name) {
        const auto [entry, is_new] = nodes_.try_emplace({parent, name});
        if (is_new) entry->second = model_.add_node(name, parent);
        part_ = -1;
        return node_ = entry->second;
    }

    // Three more numbers are a colour, which tinyobjloader does not pass on.
    void add_position(glm::dvec3 position) {
        positions_.push_back(position);
        const std::string_view line = text_.last_line();
        std::array<const char*, 7> words{};
        std::size_t count = 0;
        for (std::size_t at = 0; at < line.size() && line[at] != '#' && count < words.size(); ++at) {
            if (line[at] > ' ' && (at == 0 || line[at - 1] <= ' ')) words[count++] = &line[at];
        }
        if (count < words.size()) return;
        colors_.resize(positions_.size(), glm::vec3(1));
        for (int channel = 0; channel < 3; ++channel)
            colors_.back()[channel] = std::strtof(words[4 + channel], nullptr);
        brightest_ = std::max({brightest_, colors_.back().r, colors_.back().g, colors_.back().b});
    }

    void add_face(std::span<const tinyobj::index_t> corners) {
        if (node_ < 0) enter(top_, "defaultobject");
        if (part_ < 0) {
            part_ = part_indices_.try_emplace({node_, material_}, parts_.size()).first->second;
            if (part_ == std::ssize(parts_)) parts_.push_back({node_, material_});
        }
        // Indices count from 1, or back from the last so far.
        const auto from_zero = [](int index, const auto& list) {
            return index < 0 ? static_cast<int>(list.size()) + index : index - 1;
        };
        ObjPart& part = parts_[part_];
        const std::size_t before = part.corners.size();
        for (const tinyobj::index_t& corner : corners) {
            if (corner.vertex_index == 0) break;  // a comment
            part.corners.emplace_back(from_zero(corner.vertex_index, positions_),
                                      from_zero(corner.texcoord_index, uvs_), from_zero(corner.normal_index, normals_));
        }
        part.polygon_sizes.push_back(static_cast<int>(part.corners.size() - before));
    }

    void fill_mesh(const ObjPart& part, Mesh& mesh) const {
        const glm::dvec3 offset(model_.nodes[top_].transform[3]);
        const auto has = [](const auto& list, int index) { return index >= 0 && index < std::ssize(list); };
        // The corner and the vertex last made from each position. Sharing most of them here saves memory.
        std::unordered_map<int, std::pair<glm::ivec3, unsigned>> made;
        std::vector<unsigned> polygon;
        auto next = part.corners.begin();
        for (const int size : part.polygon_sizes) {
            polygon.clear();
            for (const glm::ivec3 corner : std::span(next, size)) {
                if (!has(positions_, corner.x)) throw damaged_model(path_, "a face refers to a vertex that it lacks");
                const auto [last, is_new] = made.try_emplace(corner.x);
                if (is_new || last->second.first != corner) {
                    last->second = {corner, mesh.vertices.size()};
                    Vertex& vertex = mesh.vertices.emplace_back(Vertex{positions_[corner.x] - offset});
                    if (has(uvs_, corner.y)) vertex.uv[0] = uvs_[corner.y];
                    if (has(normals_, corner.z)) vertex.normal = normals_[corner.z];
                    if (has(colors_, corner.x)) vertex.color = linear_color(colors_[corner.x]);
                }
                polygon.push_back(last->second.second);
            }
            add_polygon(mesh, polygon);
            next += size;
        }
    }

    // Scanners write 0 to 255.
    glm::vec4 linear_color(glm::vec3 stored) const {
        if (brightest_ > 2) stored /= 255;
        return {srgb_to_linear(stored.r), srgb_to_linear(stored.g), srgb_to_linear(stored.b), 1};
    }

    bool read_library(const std::string& name) {
        const auto file = find_named_file(log_.files, path_.parent_path(), name);
        const Bytes bytes = file ? log_.files.read(*file) : Bytes();
        if (!bytes.empty()) read_mtl(model_text(bytes, *file), library_);
        return !bytes.empty();
    }

    // A line may name one file with spaces in its name, or several. A model that was renamed with its library still
    // names the old one.
    void read_libraries() {
        constexpr std::string_view keyword = "mtllib";
        const std::string_view text = text_.all();
        for (std::size_t at = text.find(keyword); at != std::string_view::npos; at = text.find(keyword, at + 1)) {
            const std::size_t start = text.find_last_of("\r\n", at) + 1;
            std::string_view names = text.substr(start, text.find_first_of("\r\n", at) - start);
            at = start + names.size();
            if (take_word(names) != keyword) continue;
            std::string whole(names);
            std::erase(whole, '"');
            if (!libraries_.insert(whole).second || read_library(whole)) continue;
            while (!names.empty()) read_library(std::string(take_word(names)));
        }
        if (library_.empty()) read_library(path_.stem().string() + ".mtl");
    }

    int material_named(const std::string& name) {
        const auto [entry, is_new] = materials_.emplace(name, model_.materials.size());
        if (!is_new) return entry->second;
        auto found = library_.find(name);
        if (found == library_.end()) {
            found = std::ranges::find_if(library_, [&](const auto& other) { return is_same_name(other.first, name); });
        }
        if (found != library_.end()) {
            model_.materials.push_back(mtl_material(name, found->second, model_));
            return entry->second;
        }
        // Exporters give these names to no material. With no library named, a name only marks a part.
        static const std::set<std::string> no_material{"", "(null)", "None", "default", "Default", "DefaultMaterial"};
        if (!no_material.contains(name) && !libraries_.empty()) miss_material(name);
        model_.materials.push_back({.name = no_material.contains(name) ? "" : name, .is_stand_in = true});
        return entry->second;
    }

    void miss_material(const std::string& name) {
        const std::string files = fmt::to_string(fmt::join(libraries_, ", "));
        if (!library_.empty()) {
            std::vector<std::string> known;
            for (const auto& entry : library_) known.push_back(entry.first);
            log_.miss(fmt::format("{}: its material '{}' is not in {}", path_.string(), name, files),
                      fmt::format("add it there, or correct the name ({})", suggest_name(name, known)));
        } else if (!std::exchange(has_missed_library_, true)) {
            log_.miss(fmt::format("{}: its materials are in {}, which is missing or empty", path_.string(), files),
                      "put that beside the model");
        }
    }

    const std::filesystem::path& path_;
    const ImportLog& log_;
    ObjText text_;
    SourceModel model_;
    int top_;

    std::vector<glm::dvec3> positions_;
    std::vector<glm::vec3> normals_, colors_;
    std::vector<glm::vec2> uvs_;
    float brightest_ = 0;
    std::vector<ObjPart> parts_;
    std::map<std::pair<int, std::string>, int> nodes_, part_indices_;
    // What the next face belongs to.
    int object_ = -1, node_ = -1, part_ = -1;
    std::string material_;

    std::set<std::string> libraries_;
    std::map<std::string, MtlStatements> library_;
    std::map<std::string, int> materials_;
    bool has_missed_library_ = false;
};

}  // namespace

SourceModel read_obj(const std::filesystem::path& path, const Bytes& bytes, const ImportLog& log) {
    return ObjReader(path, bytes, log).read();
}

}  // namespace lambent
