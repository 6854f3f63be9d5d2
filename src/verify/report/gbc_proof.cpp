#include "verify/report/gbc_proof.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>
#include <map>
#include <set>

namespace lambent {
namespace {

constexpr int gbc_lights = 8, gbc_views = 4;
constexpr std::size_t most_palettes_shown = 48;

using ColorSet = std::set<gbc::Color15>;

// The palettes that a picture reveals, the most used first. A tile has one, or with `hicolor` one for each row.
std::vector<ColorSet> palettes_in(const Grid<gbc::Color15>& screen) {
    std::map<ColorSet, int> rows_of;
    for (int top = 0; top < screen.height; top += 8) {
        for (int left = 0; left < screen.width; left += 8) {
            std::vector<ColorSet> rows;
            ColorSet tile;
            for (int y = top; y < top + 8; ++y) {
                rows.emplace_back(&screen(left, y), &screen(left, y) + 8);
                tile.insert(rows.back().begin(), rows.back().end());
            }
            for (const ColorSet& row : rows) ++rows_of[tile.size() <= 4 ? tile : row];
        }
    }
    std::vector<ColorSet> palettes;
    for (const auto& used : rows_of) {
        const auto holds_more = [&](const auto& other) {
            return other.first.size() > used.first.size() && std::ranges::includes(other.first, used.first);
        };
        if (std::ranges::none_of(rows_of, holds_more)) palettes.push_back(used.first);
    }
    std::ranges::stable_sort(palettes, std::greater(), [&](const ColorSet& palette) { return rows_of[palette]; });
    palettes.resize(std::min(palettes.size(), most_palettes_shown));
    return palettes;
}

Proof::Shot gbc_shot(const gbc::Rom& rom, const gbc::Pose& pose) {
    const Grid<gbc::Color15> screen = rom.predict(pose);
    std::map<gbc::Color15, Rgb8> seen;
    Proof::Shot shot{rom.exact(pose), {screen.width, screen.height}};
    std::ranges::transform(screen.cells, shot.shown.cells.begin(), [&](gbc::Color15 color) {
        const auto [place, added] = seen.try_emplace(color);
        return added ? place->second = gbc::displayed(color, rom.lcd) : place->second;
    });
    for (const ColorSet& palette : palettes_in(screen)) {
        std::vector<Rgb8>& colors = shot.palettes.emplace_back();
        for (const gbc::Color15 color : palette) colors.push_back(seen[color]);
    }
    return shot;
}

// A sprite would be lost on the whole screen, so the pictures close in on the middle, by a whole factor.
void zoom_in(std::vector<Proof::Shot>& shots) {
    constexpr glm::ivec2 screen(gbc::screen_width, gbc::screen_height);
    glm::ivec2 reach(1);
    for (const Proof::Shot& shot : shots) {
        for (int i = 0; i < screen.x * screen.y; ++i) {
            if (shot.shown.cells[i] == shot.shown.cells[0] && shot.exact.cells[i] == shot.exact.cells[0]) continue;
            reach = glm::max(reach, glm::abs(2 * glm::ivec2(i % screen.x, i / screen.x) + 1 - screen) + 1);
        }
    }
    const int factor = std::min({screen.x / reach.x, screen.y / reach.y, 8});
    if (factor < 2) return;
    const glm::ivec2 size = (screen / factor + 1) / 2 * 2, corner = (screen - size) / 2;
    for (Proof::Shot& shot : shots) {
        for (Picture* picture : {&shot.exact, &shot.shown}) {
            Picture middle(size.x, size.y);
            for (int y = 0; y < size.y; ++y) std::copy_n(&(*picture)(corner.x, corner.y + y), size.x, &middle(0, y));
            *picture = std::move(middle);
        }
    }
}

}  // namespace

Proof prove_gbc(const gbc::Rom& rom, const Report& report) {
    Proof proof{.console = "Game Boy Color.",
                .shown_by = "The console's pictures are the compiler's prediction, in the colours of its screen.",
                .palettes_are = fmt::format("The sets of up to four colours that share a tile or a row of one, in this "
                                            "picture: at most the {} most used. Point at one for its values.",
                                            most_palettes_shown),
                .lights = gbc_lights};
    const int views = static_cast<int>(report.number("views")), shown_views = std::min(views, gbc_views);
    for (int i = 0; i < shown_views; ++i) {
        for (int light = 0; light < gbc_lights; ++light) {
            const int azimuth = (gbc::first_azimuth + 256 * light / gbc_lights) % 256;
            proof.shots.push_back(gbc_shot(rom, {i * views / shown_views, {azimuth, rom.zenith}}));
        }
    }
    zoom_in(proof.shots);
    const double cycles = report.number("frame_share");
    proof.bars = {memory_bar("ROM", report.number("rom_bytes"), 8 << 20),
                  memory_bar("VRAM", report.number("vram_bytes"), 16 << 10),
                  {"Cycles", cycles,
                   fmt::format("{:.0f}% of a frame at worst: {:.1f} pictures a second", 100 * cycles,
                               report.number("pictures_per_second"))}};
    return proof;
}

}  // namespace lambent
