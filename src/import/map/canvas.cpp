#include "import/map/canvas.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <numeric>
#include <set>

#include "base/error.h"
#include "base/pose.h"

namespace lambent {
namespace {

constexpr int cell_side = TileMap::tile_side;

template <class Plain>
std::string bytes_of(const Plain& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

int period_of(const Graphic& graphic) {
    int period = 0;
    for (const Graphic::Frame& frame : graphic.frames) period += frame.milliseconds;
    return std::max(period, 1);
}

std::size_t frame_at(const Graphic& graphic, int milliseconds) {
    std::size_t frame = 0;
    milliseconds %= period_of(graphic);
    while (frame + 1 < graphic.frames.size() && (milliseconds -= graphic.frames[frame].milliseconds) >= 0) ++frame;
    return frame;
}

// The times at which any of the graphics changes, from 0 to the end of their common period.
std::set<int> changes_of(const std::vector<const Graphic*>& graphics) {
    // Animations on top of each other repeat together only after their least common period. Past this many of the
    // longest, the shorter ones restart early instead, which saves tiles.
    constexpr int most_repeats = 8;
    std::int64_t longest = 1, period = 1;
    for (const Graphic* graphic : graphics) longest = std::max<std::int64_t>(longest, period_of(*graphic));
    for (const Graphic* graphic : graphics) {
        period = std::lcm(period, period_of(*graphic));
        if (period > most_repeats * longest) period = longest;
    }
    period = std::max(period, longest);
    std::set<int> changes{0, static_cast<int>(period)};
    for (const Graphic* graphic : graphics) {
        if (graphic->frames.size() == 1) continue;
        for (int time = 0, frame = 0; time < period; ++frame) {
            changes.insert(time);
            time += graphic->frames[frame % graphic->frames.size()].milliseconds;
        }
    }
    return changes;
}

}  // namespace

ArtPixel Graphic::pixel(std::size_t frame, glm::vec2 place) const {
    const Rect& area = frames[frame].area;
    place.y += static_cast<float>(area.size.y - size.y);
    const glm::vec2 end = area.size;
    if (!(place.x >= 0 && place.y >= 0 && place.x < end.x && place.y < end.y)) return {};
    return (*frames[frame].artwork)(area.corner.x + static_cast<int>(place.x),
                                    area.corner.y + static_cast<int>(place.y));
}

Placement Placement::inverse() const {
    const glm::mat2 back = glm::inverse(axes);
    return {-(back * origin), back};
}

Rect Placement::cells_under(glm::vec2 low, glm::vec2 high, glm::ivec2 cells) const {
    if (std::abs(glm::determinant(axes)) < 1e-6F) return {};
    glm::vec2 least = (*this)(low), most = least;
    for (const glm::vec2 corner : {high, glm::vec2(low.x, high.y), glm::vec2(high.x, low.y)}) {
        least = glm::min(least, (*this)(corner));
        most = glm::max(most, (*this)(corner));
    }
    const glm::ivec2 first = glm::clamp(glm::floor(least / float{cell_side}), glm::vec2(0), glm::vec2(cells));
    const glm::ivec2 end = glm::clamp(glm::ceil(most / float{cell_side}), glm::vec2(0), glm::vec2(cells));
    return {first, end - first};
}

int TileStore::still(const Pixels& pixels) {
    const auto [known, is_new] = stills_.try_emplace(bytes_of(pixels), map_.tiles.size());
    if (!is_new) return known->second;
    if (map_.materials.empty()) map_.materials.push_back({"surface"});
    const auto& linear = linear_of_srgb_bytes();
    std::ranges::transform(
        pixels, map_.tiles.emplace_back(cell_side, cell_side).cells.begin(), [&](const ArtPixel& pixel) {
            if (pixel.unlit && map_.materials.size() == 1) map_.materials.push_back({"white", {.unlit = true}});
            return Texel{.normal = unit_or(glm::vec3(pixel.normal), {0, 0, 1}),
                         .albedo = {linear[pixel.color.r], linear[pixel.color.g], linear[pixel.color.b]},
                         .coverage = 1,
                         .material = pixel.unlit};
        });
    return known->second;
}

int TileStore::animated(const std::vector<TileMap::Animation::Frame>& frames) {
    std::vector<int> key;
    for (const auto& [tile, milliseconds] : frames) key.insert(key.end(), {tile, milliseconds});
    const auto [known, is_new] = animations_.try_emplace(std::move(key), map_.tiles.size());
    if (is_new) {
        map_.tiles.push_back(Surface(map_.tiles[frames[0].tile]));
        map_.animations.push_back({known->second, frames});
    }
    return known->second;
}

void Canvas::draw(const Graphic& graphic, const Placement& placement, glm::vec4 tint) {
    const auto [first, count] = placement.cells_under({0, 0}, graphic.size, {tops_.width, tops_.height});
    for (int y = first.y; y < first.y + count.y; ++y) {
        for (int x = first.x; x < first.x + count.x; ++x) {
            const Placement in_cell{placement.origin - glm::vec2(cell_side * x, cell_side * y), placement.axes};
            const Stack stack{&graphic, in_cell.inverse(), glm::round(255.F * tint), tops_(x, y)};
            static_assert(sizeof stack == sizeof(void*) + sizeof(Placement) + 8, "padding would spoil the key");
            const auto [known, is_new] = stack_numbers_.try_emplace(bytes_of(stack), stacks_.size());
            if (is_new) stacks_.push_back(stack);
            tops_(x, y) = known->second;
        }
    }
}

TileStore::Pixels Canvas::blend(const Layers& layers, int milliseconds, glm::u8vec4 background) {
    TileStore::Pixels pixels;
    pixels.fill({{glm::vec3(background) * (static_cast<float>(background.a) / 255) + 0.5F, 255}});
    for (const Stack* layer : layers) {
        const std::size_t frame = frame_at(*layer->graphic, milliseconds);
        // Normals are flipped and turned as the picture is, but are not stretched with it. Their y points up.
        const glm::mat2 to_cell = glm::inverse(layer->from_cell.axes);
        const glm::vec2 flip_y(1, -1), right = flip_y * glm::normalize(to_cell[0]),
                                       up = -flip_y * glm::normalize(to_cell[1]);
        const glm::vec4 tint = glm::vec4(layer->tint) / 255.F;
        for (int at = 0; at < std::ssize(pixels); ++at) {
            const glm::ivec2 place(at % cell_side, at / cell_side);
            const ArtPixel over = layer->graphic->pixel(frame, layer->from_cell(glm::vec2(place) + 0.5F));
            if (over.color.a == 0) continue;
            const float alpha = tint.a * static_cast<float>(over.color.a) / 255;
            const glm::vec3 own = over.normal, normal(own.x * right + own.y * up, own.z);
            ArtPixel& pixel = pixels[at];
            pixel.color = {glm::mix(glm::vec3(pixel.color), glm::vec3(tint) * glm::vec3(over.color), alpha) + 0.5F,
                           255};
            pixel.normal = glm::round(
                glm::clamp(glm::mix(glm::vec3(pixel.normal), normal, alpha), -ArtPixel::unit, ArtPixel::unit));
            if (alpha >= 0.5F) pixel.unlit = over.unlit;
        }
    }
    return pixels;
}

int Canvas::tile_of(int stack, glm::u8vec4 background, TileStore& store) const {
    Layers layers;
    std::vector<const Graphic*> moving;
    for (; stack != 0; stack = stacks_[stack].below) {
        layers.push_back(&stacks_[stack]);
        if (stacks_[stack].graphic->frames.size() > 1) moving.push_back(stacks_[stack].graphic);
    }
    std::ranges::reverse(layers);
    if (moving.empty()) return store.still(blend(layers, 0, background));
    std::vector<TileMap::Animation::Frame> frames;
    const std::set<int> changes = changes_of(moving);
    for (auto start = changes.begin(), end = std::next(start); end != changes.end(); start = end++) {
        const int tile = store.still(blend(layers, *start, background));
        if (frames.empty() || frames.back().tile != tile) frames.push_back({tile});
        frames.back().milliseconds += *end - *start;
    }
    return frames.size() == 1 ? frames[0].tile : store.animated(frames);
}

Grid<int> Canvas::composite(glm::u8vec4 background, TileStore& store) const {
    std::vector<int> tile_of_stack(stacks_.size(), -1);
    Grid<int> tiles = tops_;
    for (int& cell : tiles.cells) {
        if (tile_of_stack[cell] < 0) tile_of_stack[cell] = tile_of(cell, background, store);
        cell = tile_of_stack[cell];
    }
    return tiles;
}

glm::ivec2 cells_of_room(glm::dvec2 pixels, const std::string& name) {
    const glm::dvec2 cells = glm::ceil(pixels / double{cell_side});
    if (std::max(cells.x, cells.y) <= TileMap::most_cells) return cells;
    throw Error(fmt::format("{}: it is {}x{} cells of 8 pixels, and a map's limit is {} each way", name, cells.x,
                            cells.y, TileMap::most_cells),
                "split it into rooms, and give them all as inputs");
}

}  // namespace lambent
