#include "import/declared_triangles.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <limits>
#include <memory>
#include <vector>

#include "base/error.h"
#include "base/names.h"

namespace lambent {
namespace {

class TriangleCounter {
public:
    TriangleCounter(const std::filesystem::path& path, std::int64_t enough)
        : path_(path), file_(path, std::ios::binary), size_(file_size(path)), enough_(enough) {}

    std::int64_t count() {
        const std::string extension = extension_of(path_);
        // In text, a triangle takes at least a digit and a space.
        const bool is_long = size_ > 2 * enough_;
        if (extension == ".off" || extension == ".ply") read_header();
        if (extension == ".fbx" && starts_with("Kaydara FBX Binary")) {
            read_binary_fbx();
        } else if (is_long) {
            if (extension == ".obj") read_obj();
            if (extension == ".stl") read_stl();
            if (extension == ".fbx") add_numbers_after({"PolygonVertexIndex: *"}, 3);
            if (extension == ".dae") add_numbers_after({"<triangles ", "<polylist "}, 1, "count=\"");
        }
        return triangles_;
    }

private:
    bool goes_on() const { return file_ && triangles_ <= enough_; }

    bool starts_with(std::string_view magic) {
        std::string start(magic.size(), 0);
        file_.read(start.data(), std::ssize(start)).seekg(0);
        return start == magic;
    }

    std::uint64_t little_endian(int bytes) {
        std::uint64_t value = 0;
        for (int i = 0; i < bytes; ++i) value |= std::uint64_t{static_cast<std::uint8_t>(file_.get())} << 8 * i;
        return value;
    }

    std::int64_t header_count() {
        double count = 0;
        if (!(file_ >> count) || count <= size_) return static_cast<std::int64_t>(std::max(count, 0.0));
        throw Error(fmt::format("{}: its header counts {:.0f} items, more than it has bytes", path_.string(), count),
                    "export it again");
    }

    void read_header() {
        std::string word;
        file_ >> word;
        if (word.ends_with("OFF")) {
            header_count();
            triangles_ = header_count();
        }
        if (word != "ply") return;
        while (file_ >> word && word != "end_header") {
            if (word != "element" || !(file_ >> word)) continue;
            const std::int64_t count = header_count();
            if (word == "face") triangles_ = count;
        }
    }

    void read_obj() {
        for (std::string line; goes_on() && std::getline(file_, line);) {
            if (!line.starts_with("f ")) continue;
            int corners = 0;
            for (std::size_t i = 2; i < line.size() && line[i] != '#'; ++i)
                corners += line[i] > ' ' && line[i - 1] <= ' ';
            triangles_ += std::max(corners - 2, 0);
        }
    }

    void read_stl() {
        constexpr int header = 80, facet = 50;
        file_.seekg(header);
        const auto facets = static_cast<std::int64_t>(little_endian(4));
        if (header + 4 + facet * facets == size_) triangles_ = facets;
        if (triangles_ > 0) return;
        for (std::string line; goes_on() && std::getline(file_, line);) {
            triangles_ += line.find("endfacet") != std::string::npos;
        }
    }

    // Adds the number that follows each of these openings, or the `attribute` after it, divided by `per_triangle`.
    void add_numbers_after(std::initializer_list<std::string_view> openings, int per_triangle,
                           std::string_view attribute = "") {
        // A line of numbers may be as long as the file, so only its start is kept.
        std::array<char, 512> start{};
        while (goes_on() && file_.peek() != EOF) {
            if (file_.peek() != '\n') file_.get(start.data(), start.size());
            file_.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
            const std::string_view line(start.data());
            for (const std::string_view opening : openings) {
                std::size_t at = line.find(opening);
                if (at != std::string_view::npos) at = line.find(attribute, at + opening.size());
                if (at == std::string_view::npos) continue;
                triangles_ +=
                    std::clamp<std::int64_t>(std::strtoll(&start[at + attribute.size()], nullptr, 10), 0, size_) /
                    per_triangle;
            }
            start[0] = 0;
        }
    }

    // Nodes lie one after another, each before its children, so skipping only their properties visits them all.
    void read_binary_fbx() {
        constexpr int version_at = 23, first_wide_version = 7500;
        file_.seekg(version_at);
        const int width = little_endian(4) >= first_wide_version ? 8 : 4;
        while (goes_on()) {
            const std::uint64_t end = little_endian(width);
            little_endian(width);
            const std::uint64_t property_bytes = little_endian(width);
            std::string name(little_endian(1), 0);
            file_.read(name.data(), std::ssize(name));
            if (std::max(end, property_bytes) > static_cast<std::uint64_t>(size_)) return;
            const std::streampos next = file_.tellg() + static_cast<std::streamoff>(property_bytes);
            if (name == "PolygonVertexIndex" && file_.get() == 'i') read_fbx_polygons();
            file_.seekg(next);
        }
    }

    // A polygon's last index is negative.
    void read_fbx_polygons() {
        little_endian(4);
        const bool is_deflated = little_endian(4) == 1;
        std::uint64_t stored = little_endian(4);
        z_stream stream{};
        if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
        const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);
        std::vector<std::uint8_t> in(std::min<std::uint64_t>(stored, 1 << 16)), out(16 * in.size());
        std::int64_t place = 0, corners = 0;
        const auto take = [&](const std::uint8_t* bytes, std::size_t count) {
            for (std::size_t i = (3 - place) & 3; i < count; i += 4) {
                triangles_ += ++corners > 2;
                if (bytes[i] & 0x80) corners = 0;
            }
            place += static_cast<std::int64_t>(count);
        };
        while (stored > 0 && goes_on()) {
            stream.avail_in = std::min<std::uint64_t>(stored, in.size());
            stream.next_in = in.data();
            stored -= stream.avail_in;
            file_.read(reinterpret_cast<char*>(in.data()), stream.avail_in);
            if (!is_deflated) take(in.data(), stream.avail_in);
            for (int status = Z_OK; is_deflated && status == Z_OK && goes_on();) {
                stream.next_out = out.data();
                stream.avail_out = out.size();
                status = inflate(&stream, Z_NO_FLUSH);
                take(out.data(), out.size() - stream.avail_out);
            }
        }
    }

    std::filesystem::path path_;
    std::ifstream file_;
    std::int64_t size_;
    std::int64_t enough_;
    std::int64_t triangles_ = 0;
};

}  // namespace

std::int64_t declared_triangles(const std::filesystem::path& path, std::int64_t enough) {
    return TriangleCounter(path, enough).count();
}

}  // namespace lambent
