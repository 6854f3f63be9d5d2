#include "import/map/wall_mask.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "base/error.h"
#include "import/image/image_file.h"
#include "import/image/image_list.h"
#include "import/image/map_name.h"

namespace lambent {
namespace {

// "castle_walls.png" may as well be a tileset of walls. A mask has one ink, or is black and white.
bool looks_like_mask(const Image& image) {
    std::optional<glm::u8vec4> ink;
    std::size_t inked = 0, other_inks = 0, extremes = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const glm::u8vec4 pixel = image.srgb(x, y);
            if (pixel.a < 128) continue;
            if (!ink) ink = pixel;
            ++inked;
            other_inks += glm::u8vec3(pixel) != glm::u8vec3(*ink);
            extremes += std::max({pixel.r, pixel.g, pixel.b}) < 32 || std::min({pixel.r, pixel.g, pixel.b}) >= 224;
        }
    }
    return other_inks == 0 || 10 * extremes > 9 * inked;
}

}  // namespace

std::filesystem::path find_wall_mask(Files& files, const std::filesystem::path& room) {
    const MapName own(room);
    const std::vector<std::filesystem::path> images = images_in(files, room.parent_path());
    // "cave_diffuse" is the cave, but "room_d" may be the fourth room.
    for (const std::string& subject : {own.whole, own.subject}) {
        for (const std::filesystem::path& file : images) {
            std::string name = MapName(file).whole;
            if (name.ends_with("mask ")) name.resize(name.rfind("mask "));
            const auto is_named = [&](const char* word) { return name == subject + word; };
            const bool is_mask =
                std::ranges::any_of(std::array{"walls ", "wall ", "collision ", "collisions ", "solid "}, is_named);
            if (is_mask && looks_like_mask(load_image(files, file))) return file;
        }
        if (own.subject == own.whole) break;
    }
    return {};
}

void add_masked_walls(Files& files, const std::filesystem::path& mask, glm::ivec2 room_pixels, WallCells& walls) {
    const Image image = load_image(files, mask);
    const bool is_by_cell = image.size() == glm::ivec2(walls.width, walls.height);
    const glm::vec2 scale =
        is_by_cell ? glm::vec2(TileMap::tile_side) : glm::vec2(room_pixels) / glm::vec2(image.size());
    if (std::abs(scale.x / scale.y - 1) > 0.01F) {
        throw Error(fmt::format("{}: {}x{} is not the shape of its map, which is {}x{} pixels", mask.string(),
                                image.width, image.height, room_pixels.x, room_pixels.y),
                    "give the mask a pixel for each of the map's pixels, cells or tiles; or pass --walls none");
    }
    const bool by_alpha = image.has_transparency();
    mark_walls(walls, {{0, 0}, {scale.x, 0, 0, scale.y}}, {0, 0}, image.size(), [&](glm::vec2 place) {
        const glm::vec4 pixel = image(static_cast<int>(place.x), static_cast<int>(place.y));
        return by_alpha ? pixel.a >= 0.5F : std::max({pixel.r, pixel.g, pixel.b}) >= 0.5F;
    });
}

}  // namespace lambent
