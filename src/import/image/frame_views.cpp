#include "import/image/frame_views.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <map>

#include "base/error.h"
#include "base/limits.h"
#include "base/resize.h"

namespace lambent {
namespace {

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
                const glm::ivec2 at = cell_under({x, y}, frame.shape.size(), {map.indices.width, map.indices.height});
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

}  // namespace

FrameTexels::FrameTexels(const Frame& frame, const NormalEncoding& encoding, Grid<std::uint16_t> parts)
    : frame_(frame),
      normals_(frame.shape, encoding),
      parts_(std::move(parts)),
      drawn_(frame.drawn().size()),
      division_((frame.shape.width + drawn_.x - 1) / drawn_.x),
      albedo_cuts_out_(frame.albedo && frame.albedo->has_transparency()) {}

Texel FrameTexels::operator()(glm::ivec2 cell) const {
    const glm::ivec2 at = cell_under(cell, division_ * drawn_, frame_.shape.size());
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

glm::ivec2 scaled_size(const std::string& name, glm::ivec2 drawn, const InputOptions& options) {
    const std::optional<Size>& room = options.size;
    if (!room && options.scrolls && std::max(drawn.x, drawn.y) > limits::map_side) {
        throw Error(fmt::format("{}: {}x{} is larger than a map's limit of {} each way", name, drawn.x, drawn.y,
                                limits::map_side),
                    fmt::format("crop it, or scale it down with --size {0}x{0}", limits::map_side));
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

FrameViews cut_views(const Frame& frame, const NormalEncoding& encoding, const InputOptions& options) {
    const SheetLayout& layout = frame.layout;
    const glm::ivec2 size = scaled_size(frame.name, layout.view_size, options);
    FrameViews cut{.drawn_size = {layout.view_size.x, layout.view_size.y},
                   .has_albedo = frame.albedo.has_value(),
                   .milliseconds = layout.milliseconds,
                   .tags = layout.tags};
    const FrameTexels texels(frame, encoding, number_parts(frame, cut.part_names));
    const int division = texels.division();
    const glm::ivec2 fine = division * layout.view_size;
    for (const SheetLayout::Cell& cell : layout.cells) {
        const auto texel_at = [&](int x, int y) {
            const glm::ivec2 at = glm::ivec2(x, y) - division * cell.offset, end = division * cell.area.size;
            const bool is_inside = at.x >= 0 && at.y >= 0 && at.x < end.x && at.y < end.y;
            return is_inside ? texels(division * cell.area.corner + at) : Texel{};
        };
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
    while (options.frame && !options.rows && cut.views.size() > 1 &&
           std::ranges::none_of(cut.views.back().cells, &Texel::covered)) {
        cut.views.pop_back();
    }
    return cut;
}

}  // namespace lambent
