#include "gbc/hosts/viewer/map_tour.h"

#include <algorithm>
#include <array>

namespace lambent::gbc {
namespace {

// In the open this takes 32 steps, which is as long as a preview's film.
constexpr std::array<glm::ivec2, 7> tour_corners{{{4, 0}, {7, 3}, {7, 7}, {3, 7}, {-3, 7}, {-7, 3}, {-4, 0}}};
// A corner that is farther than this by foot is approached no nearer.
constexpr int longest_leg = 14;

// The steps from one cell to whichever is nearest to the goal.
std::vector<glm::ivec2> walk_towards(const Grid<MapCell>& cells, glm::ivec2 from, glm::ivec2 goal, int most_steps) {
    struct Reached {
        glm::ivec2 place;
        int before, steps;
    };
    const auto is_open = [&](glm::ivec2 at) {
        return cells.contains(at.x, at.y) && !(cells(at.x, at.y) & map_cell::wall);
    };
    const auto miss = [&](const Reached& reached) {
        const glm::ivec2 gap = reached.place - goal;
        return gap.x * gap.x + gap.y * gap.y;
    };
    std::vector<Reached> found{{from, -1, 0}};
    Grid<std::uint8_t> seen(cells.width, cells.height);
    for (int i = 0; i < std::ssize(found) && found[i].steps < most_steps && found[i].place != goal; ++i) {
        for (const glm::ivec2 step : {glm::ivec2(1, 0), {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}) {
            const glm::ivec2 at = found[i].place, to = at + step;
            if (!is_open(to) || !is_open({to.x, at.y}) || !is_open({at.x, to.y}) || seen(to.x, to.y)) continue;
            seen(to.x, to.y) = 1;
            found.push_back({to, i, found[i].steps + 1});
        }
    }
    std::vector<glm::ivec2> steps;
    for (Reached last = std::ranges::min(found, {}, miss); last.before >= 0; last = found[last.before])
        steps.push_back(last.place - found[last.before].place);
    std::ranges::reverse(steps);
    return steps;
}

}  // namespace

std::vector<glm::ivec2> plan_tour(const MapOffer::Room& room) {
    std::vector<glm::ivec2> tour;
    const glm::ivec2 start = room.start / 8;
    glm::ivec2 at = start;
    const auto walk = [&](glm::ivec2 goal, int most_steps) {
        for (const glm::ivec2 step : walk_towards(room.cells, at, goal, most_steps)) at += tour.emplace_back(step);
    };
    for (const glm::ivec2 corner : tour_corners) walk(start + corner, longest_leg);
    walk(start, static_cast<int>(tour.size()));
    if (tour.empty()) tour.emplace_back(0, 0);
    return tour;
}

}  // namespace lambent::gbc
