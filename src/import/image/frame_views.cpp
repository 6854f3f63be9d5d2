#include "import/image/frame_views.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/limits.h"
#include "base/resize.h"
#include "import/image/normal_map.h"

namespace lambent {
namespace {

glm::ivec2 size_of(const Image& image) { return {image.width, image.height}; }

// The cell of a grid of size `to` that lies under the middle of a cell of a grid of size `from`.
glm::ivec2 cell_under(glm::ivec2 cell, glm::ivec2 from, glm::ivec2 to) {
    return from == to ? cell : glm::ivec2(glm::i64vec2(2 * cell + 1) * glm::i64vec2(to) / glm::i64vec2(2 * from));
}

// Numbers each combination of names that occurs, at the size of the frame's normals.
Grid<std::uint16_t> number_parts(const Frame& frame, std::vector<std::vector<std::string>>& names) {
    if (frame.parts.empty()) {
        names.emplace_back();
        return {};
    }
    Grid<std::uint16_t> numbers(frame.shape.width, frame.shape.height);
    std::map<std::vector<std::uint16_t>, std::uint16_t> number_of;
    std::vector<std::uint16_t> indices(frame.parts.size());
    for (int y = 0; y < numbers.height; ++y) {
        for (int x = 0; x < numbers.width; ++x) {
            std::ranges::transform(frame.parts, indices.begin(), [&](const NameMap& map) {
                const glm::ivec2 at = cell_under({x, y}, size_of(frame.shape), {map.indices.width, map.indices.height});
                return map.indices(at.x, at.y);
            });
            const auto [known, is_new] = number_of.try_emplace(indices, names.size());
            numbers(x, y) = known->second;
            if (!is_new) continue;
            check_material_count(2 * number_of.size(), frame.name);
            auto& entry = names.emplace_back();
            for (std::size_t map = 0; map < indices.size(); ++map) {
                if (indices[map] != 0) entry.push_back(frame.parts[map].names[indices[map]]);
            }
        }
    }
    return numbers;
}

// A frame's images as one grid of texels: the colour image's grid, divided finely enough to hold every normal.
class FrameTexels {
public:
    FrameTexels(const Frame& frame, const NormalEncoding& encoding, Grid<std::uint16_t> parts)
        : frame_(frame),
          normals_(frame.shape, encoding),
          parts_(std::move(parts)),
          drawn_(size_of(frame.albedo ? *frame.albedo : frame.shape)),
          division_((frame.shape.width + drawn_.x - 1) / drawn_.x),
          albedo_cuts_out_(frame.albedo && frame.albedo->has_transparency()) {}

    int division() const { return division_; }

    Texel operator()(glm::ivec2 cell) const {
        const glm::ivec2 at = cell_under(cell, division_ * drawn_, size_of(frame_.shape));
        const NormalSample sample = normals_(at.x, at.y);
        Texel texel{.normal = sample.normal, .coverage = sample.coverage};
        texel.material = (parts_.cells.empty() ? 0 : 2 * parts_(at.x, at.y)) + sample.unlit;
        if (sample.unlit) texel.albedo = glm::vec3(1);
        if (!frame_.albedo) return texel;
        const glm::vec4 color = frame_.albedo->color(cell.x / division_, cell.y / division_);
        if (albedo_cuts_out_) texel.coverage = std::clamp(color.a, 0.F, 1.F);
        const float multiplied = frame_.albedo_is_pass ? sample.coverage : frame_.albedo->is_float() ? color.a : 1;
        texel.albedo = glm::clamp(glm::vec3(color) / std::max(multiplied, 1e-3F), 0.F, 1.F);
        return texel;
    }

private:
    const Frame& frame_;
    NormalMap normals_;
    Grid<std::uint16_t> parts_;
    glm::ivec2 drawn_;
    int division_;
    bool albedo_cuts_out_;
};

glm::ivec2 count_cells(const std::string& name, glm::ivec2 sheet, glm::ivec2 cell, int most) {
    if (sheet % cell != glm::ivec2(0)) {
        throw Error(
            fmt::format("{}: {}x{} does not divide into frames of {}x{}", name, sheet.x, sheet.y, cell.x, cell.y),
            "check --frame, and save the sheet without margins or spacing");
    }
    const glm::ivec2 count = sheet / cell;
    if (count.x * count.y > most) {
        throw Error(
            fmt::format("{}: its {} frames pass the limit of {} views in all", name, count.x * count.y, limits::views),
            "check --frame, or split the sheet");
    }
    return count;
}

glm::ivec2 scaled_size(const std::string& name, glm::ivec2 drawn, const InputOptions& options) {
    const std::optional<Size>& room = options.size;
    if (!room && options.scrolls && std::max(drawn.x, drawn.y) > limits::map_side) {
        throw Error(fmt::format("{}: {}x{} is larger than a map's limit of {} each way", name, drawn.x, drawn.y,
                                limits::map_side),
                    "crop it, or scale it down with --size");
    }
    if (!room && !options.scrolls && (drawn.x > limits::view_width || drawn.y > limits::view_height)) {
        throw Error(
            fmt::format("{}: {}x{} is larger than the 160x144 screen", name, drawn.x, drawn.y),
            "pass --size 160x144 to scale it down, --frame WxH if it is a sprite sheet, or --layer map to scroll it");
    }
    if (!room) return drawn;
    const double scale = std::min({1., double{1} * room->width / drawn.x, double{1} * room->height / drawn.y});
    return glm::max(glm::ivec2(glm::round(scale * glm::dvec2(drawn))), 1);
}

}  // namespace

FrameViews cut_views(const Frame& frame, const NormalEncoding& encoding, const InputOptions& options, int most_views) {
    const glm::ivec2 sheet = size_of(frame.albedo ? *frame.albedo : frame.shape);
    const glm::ivec2 cell = options.frame ? glm::ivec2(options.frame->width, options.frame->height) : sheet;
    const glm::ivec2 count = count_cells(frame.name, sheet, cell, most_views);
    const glm::ivec2 size = scaled_size(frame.name, cell, options);
    FrameViews cut{.drawn_size = {cell.x, cell.y}, .has_albedo = frame.albedo.has_value()};
    const FrameTexels texels(frame, encoding, number_parts(frame, cut.part_names));
    const glm::ivec2 fine = texels.division() * cell;
    for (int index = 0; index < count.x * count.y; ++index) {
        const glm::ivec2 corner = fine * glm::ivec2(index % count.x, index / count.x);
        const auto texel_at = [&](int x, int y) { return texels(corner + glm::ivec2(x, y)); };
        if (fine != size) {
            cut.views.push_back(resample(fine.x, fine.y, texel_at, size.x, size.y));
            continue;
        }
        Surface& view = cut.views.emplace_back(size.x, size.y);
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) view(x, y) = texel_at(x, y);
        }
    }
    // A sheet's last row is seldom full.
    while (!options.rows && cut.views.size() > 1 && std::ranges::none_of(cut.views.back().cells, &Texel::covered)) {
        cut.views.pop_back();
    }
    return cut;
}

}  // namespace lambent
