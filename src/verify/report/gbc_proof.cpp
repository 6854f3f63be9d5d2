#include "verify/report/gbc_proof.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <glm/common.hpp>
#include <map>
#include <optional>
#include <set>

#include "base/parallel.h"
#include "driver/verdict.h"
#include "gbc/hardware.h"
#include "gbc/hosts/whole_map.h"

namespace lambent {
namespace {

constexpr int gbc_views = 4;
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

// Over the pixels that are not the background in both. The top left corner shows which colour that is.
double psnr_of_subject(const Picture& exact, const Picture& shown) {
    double sum = 0, count = 0;
    for (std::size_t i = 0; i < exact.cells.size(); ++i) {
        const Rgb8 a = exact.cells[i], b = shown.cells[i];
        if (a == exact.cells[0] && b == a) continue;
        for (const int error : {a.r - b.r, a.g - b.g, a.b - b.b}) sum += error * error;
        count += 3;
    }
    return 10 * std::log10(255.0 * 255 / std::max(sum / std::max(count, 1.0), 1e-2));
}

Proof::Shot gbc_shot(const gbc::Rom& rom, const gbc::Pose& pose, bool with_palettes) {
    const Grid<gbc::Color15> screen = rom.predict(pose);
    std::vector<std::optional<Rgb8>> seen(1 << 16);
    const auto displayed = [&](gbc::Color15 color) {
        return seen[color] ? *seen[color] : seen[color].emplace(gbc::displayed(color, rom.lcd));
    };
    Proof::Shot shot{rom.exact(pose), {screen.width, screen.height}};
    std::ranges::transform(screen.cells, shot.shown.cells.begin(), displayed);
    shot.psnr = psnr_of_subject(shot.exact, shot.shown);
    if (!with_palettes) return shot;
    for (const ColorSet& palette : palettes_in(screen))
        std::ranges::transform(palette, std::back_inserter(shot.palettes.emplace_back()), displayed);
    return shot;
}

// One place of a slider, and what it does to the pose.
struct Stop {
    std::string words;
    std::function<void(gbc::Pose&)> apply;
};
struct Axes {
    std::string view_name = "View", light_name = "Light";
    std::vector<Stop> views, lights;

    static gbc::Pose pose(const Stop& view, const Stop& light) {
        gbc::Pose pose;
        view.apply(pose);
        light.apply(pose);
        return pose;
    }
};

// Where screens must start to cover a map that scrolls so far.
std::vector<int> screen_starts(double range, int screen) {
    std::vector<int> starts;
    for (int start = 0; start < range; start += screen) starts.push_back(start);
    starts.push_back(static_cast<int>(range));
    return starts;
}

// The lamp stands at each room's start, and at places around the first. A pose's scroll is the lamp's place.
Axes map_axes(const gbc::MapOffer& map) {
    Axes axes{"Lamp", "Time"};
    const auto add_place = [&](int room, glm::ivec2 place) {
        axes.views.push_back(
            {fmt::format("at {}, {} in {}", place.x, place.y, map.rooms[room].name), [=](gbc::Pose& pose) {
                 pose.view = room;
                 pose.scroll = place;
             }});
    };
    for (int room = 0; room < std::ssize(map.rooms); ++room) add_place(room, map.rooms[room].start);
    const Grid<gbc::MapCell>& cells = map.rooms[0].cells;
    for (int i = 0; i < 4; ++i) {
        const glm::ivec2 cell(cells.width * (1 + i % 2 * 2) / 4, cells.height * (1 + i / 2 * 2) / 4);
        if (!(cells(cell.x, cell.y) & gbc::map_cell::wall)) add_place(0, 8 * cell + 3);
    }
    for (const char* name : {"night", "dusk", "day"}) {
        axes.lights.push_back(
            {name, [preset = static_cast<int>(axes.lights.size())](gbc::Pose& pose) { pose.preset = preset; }});
    }
    return axes;
}

Axes axes_of(const gbc::Rom& rom, const Report& report) {
    if (rom.whole_map) return map_axes(*rom.whole_map);
    Axes axes;
    const int views = static_cast<int>(report.number("views"));
    for (int view = 0; views > 1 && view < views; ++view)
        axes.views.push_back({fmt::format("{} of {}", view + 1, views), [=](gbc::Pose& pose) { pose.view = view; }});
    if (views == 1) {
        axes.view_name = "Part";
        for (const int y : screen_starts(report.number("scroll_y"), gbc::screen_height)) {
            for (const int x : screen_starts(report.number("scroll_x"), gbc::screen_width))
                axes.views.push_back({fmt::format("from {}, {}", x, y), [=](gbc::Pose& pose) {
                                          pose.scroll = {x, y};
                                      }});
        }
    }
    constexpr std::array sides{"right", "upper right", "top",    "upper left",
                               "left",  "lower left",  "bottom", "lower right"};
    constexpr int step = 256 / sides.size();
    for (int turned = 0; turned < 256; turned += step) {
        const gbc::LightAngles light{(gbc::first_azimuth + turned) % 256, rom.zenith};
        axes.lights.push_back({sides[light.azimuth / step], [=](gbc::Pose& pose) { pose.light = light; }});
    }
    return axes;
}

// Keeps a few views that are evenly spread, and the worst of all under two opposite lights.
void thin_out_views(const gbc::Rom& rom, Axes& axes) {
    if (std::ssize(axes.views) <= gbc_views + 1) return;
    std::vector<double> sums(axes.views.size());
    for_each_index(sums.size(), [&](std::size_t view) {
        for (const Stop& light : {axes.lights[0], axes.lights[axes.lights.size() / 2]})
            sums[view] += gbc_shot(rom, Axes::pose(axes.views[view], light), false).psnr;
    });
    std::set<int> kept{static_cast<int>(std::ranges::min_element(sums) - sums.begin())};
    for (int i = 0; i < gbc_views; ++i) kept.insert(i * static_cast<int>(sums.size()) / gbc_views);
    std::vector<Stop> views;
    views.reserve(kept.size());
    for (const int view : kept) views.push_back(axes.views[view]);
    axes.views = std::move(views);
}

Proof::Axis slider_of(const std::string& name, const std::vector<Stop>& stops) {
    Proof::Axis axis{name};
    for (const Stop& stop : stops) axis.stops.push_back(stop.words);
    return axis;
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
    Axes axes = axes_of(rom, report);
    thin_out_views(rom, axes);
    Proof proof{.console = "Game Boy Color.",
                .shown_by = "The console's pictures are the compiler's prediction, in the colours of its screen.",
                .palettes_are = fmt::format("The sets of up to four colours that share a tile or a row of one, in this "
                                            "picture: at most the {} most used.",
                                            most_palettes_shown),
                .views = slider_of(axes.view_name, axes.views),
                .lights = slider_of(axes.light_name, axes.lights)};
    const std::size_t lights = axes.lights.size();
    proof.shots.resize(axes.views.size() * lights);
    for_each_index(proof.shots.size(), [&](std::size_t i) {
        proof.shots[i] = gbc_shot(rom, Axes::pose(axes.views[i / lights], axes.lights[i % lights]), true);
    });
    zoom_in(proof.shots);
    add_memory_bar(proof, "ROM", report, "rom_bytes", 8 << 20);
    add_memory_bar(proof, "VRAM", report, "vram_bytes", 16 << 10);
    if (has_figure(report, "frame_share")) {
        const double share = report.number("frame_share");
        proof.bars.push_back({"Cycles", share,
                              fmt::format("{:.0f}% of a frame at worst: {:.1f} pictures a second", 100 * share,
                                          report.number("pictures_per_second"))});
    }
    return proof;
}

}  // namespace lambent
