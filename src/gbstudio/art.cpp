#include "gbstudio/art.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

namespace lambent::gbstudio {
namespace {

using PackedColors = std::vector<unsigned>;

unsigned packed(Rgb8 color) { return color.r << 16 | color.g << 8 | color.b; }

// Each cell's pixels, row by row.
std::vector<PackedColors> cells_of(const Picture& picture) {
    const int columns = picture.width / 8;
    std::vector<PackedColors> cells(static_cast<std::size_t>(columns) * (picture.height / 8));
    for (int cell = 0; cell < std::ssize(cells); ++cell) {
        for (int i = 0; i < 64; ++i)
            cells[cell].push_back(packed(picture(cell % columns * 8 + i % 8, cell / columns * 8 + i / 8)));
    }
    return cells;
}

// GB Studio takes the colours of such an image to be what its model of the LCD shows.
Rgb8 before_correction(Rgb8 seen) {
    std::pair<int, int> best{1 << 30, 0};
    for (int color = 0; color < 1 << 15; ++color) {
        const int r = color & 31, g = color >> 5 & 31, b = color >> 10;
        const glm::ivec3 off((13 * r + 2 * g + b) / 2 - seen.r, 2 * (3 * g + b) - seen.g,
                             (3 * r + 2 * g + 11 * b) / 2 - seen.b);
        best = std::min(best, {off.r * off.r + off.g * off.g + off.b * off.b, color});
    }
    const auto channel = [&](int shift) { return static_cast<std::uint8_t>((best.second >> shift & 31) << 3); };
    return {channel(0), channel(5), channel(10)};
}

bool may_merge(unsigned one, unsigned other) {
    constexpr int surely_apart = 40;
    return std::ranges::all_of(std::array{0, 8, 16}, [&](int shift) {
        return std::abs(static_cast<int>(one >> shift & 255) - static_cast<int>(other >> shift & 255)) < surely_apart;
    });
}

}  // namespace

Shades shades_of(const Image& image) {
    Shades shades(image.width, image.height);
    for (int i = 0; i < std::ssize(shades.cells); ++i) {
        // GB Studio tells them apart by their green.
        const int green = image.srgb(i % image.width, i / image.width).g;
        shades.cells[i] = (green < 205) + (green < 130) + (green < 65);
    }
    return shades;
}

Picture paint(const Image& image, const Background& background, const Scene& scene) {
    const Shades shades = shades_of(image);
    Picture picture(image.width, image.height);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const glm::u8vec4 pixel = image.srgb(x, y);
            const Palette& palette = scene.palettes[background.palette_of(y / 8 * (image.width / 8) + x / 8)];
            picture(x, y) = background.has_own_colors ? Rgb8{pixel.r, pixel.g, pixel.b} : palette[shades(x, y)];
        }
    }
    return picture;
}

Picture paint_for_console(const Image& image, const Background& background, const Scene& scene, const Game& game) {
    Picture picture = paint(image, background, scene);
    if (!background.has_own_colors || !game.corrects_colors) return picture;
    std::map<unsigned, Rgb8> known;
    for (Rgb8& color : picture.cells) {
        // Each search is slow, and a game cannot show so many colours anyway.
        constexpr std::size_t most_exact = 1024;
        const bool is_exact = known.size() < most_exact || known.contains(packed(color));
        const auto [entry, is_new] = known.try_emplace(packed(color) & (is_exact ? 0xFFFFFF : 0xF0F0F0));
        if (is_new) entry->second = before_correction(color);
        color = entry->second;
    }
    return picture;
}

Picture as_seen(Picture for_console, Lcd lcd) {
    for (Rgb8& color : for_console.cells)
        color = gbc::displayed(color.r >> 3 | color.g >> 3 << 5 | color.b >> 3 << 10, lcd);
    return for_console;
}

std::optional<unsigned> art_checksum(const Picture& painted, const Background& background) {
    if (background.has_mono_twin) return {};
    const auto add = [](unsigned sum, unsigned value) { return (sum * 31 + value + 1) % 16777213; };
    unsigned sum = 0;
    const std::vector<PackedColors> cells = cells_of(painted);
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        PackedColors seen;
        unsigned own = background.is_in_front(cell) ? 1 : 0;
        for (unsigned value : cells[cell]) {
            // GB Studio chooses an automatic palette's colours itself, so only which pixels are alike can count.
            if (background.has_own_colors) {
                const auto index = static_cast<unsigned>(std::ranges::find(seen, value) - seen.begin());
                if (index == seen.size()) {
                    const auto is_near = [&](unsigned other) { return may_merge(value, other); };
                    if (index == 4 || std::ranges::any_of(seen, is_near)) return {};
                    seen.push_back(value);
                }
                value = index;
            }
            own = add(own, value);
        }
        sum = add(sum, own);
    }
    return sum;
}

unsigned palettes_used(const Picture& painted, const Background& background) {
    const std::vector<PackedColors> cells = cells_of(painted);
    unsigned used = 0;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) used |= 1U << background.palette_of(cell);
    if (!background.has_own_colors) return used;

    std::vector<std::set<unsigned>> palettes;
    for (const PackedColors& pixels : cells) {
        const auto takes = [&](std::set<unsigned>& palette) {
            std::set<unsigned> both = palette;
            both.insert(pixels.begin(), pixels.end());
            if (both.size() <= 4) palette = both;
            return both.size() <= 4;
        };
        if (std::ranges::none_of(palettes, takes)) palettes.emplace_back(pixels.begin(), pixels.end());
    }
    return (1U << std::min<std::size_t>(palettes.size(), 8)) - 1;
}

}  // namespace lambent::gbstudio
