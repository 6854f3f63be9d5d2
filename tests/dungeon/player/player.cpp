#include "dungeon/player/player.h"

#include <algorithm>
#include <glm/common.hpp>
#include <queue>

namespace lambent::test {
namespace {

constexpr int tile_size = 16, unreached = 1000;
constexpr std::array<glm::ivec2, 4> four_ways{{{0, -1}, {1, 0}, {-1, 0}, {0, 1}}};
// As in the game's game.h.
constexpr int brazier = 4, gate = 6, thing_size = 4, hunting = 4, foe_size = 6, most_foes = 4;
// It lets a foe come well into the light, and takes a moment to read a screen.
constexpr int fighting_range = 34, spell_range = 40, reading_frames = 140;

int index_of(glm::ivec2 tile) { return (tile.y * 16 + tile.x) & 255; }
int longer_side(glm::ivec2 gap) { return std::max(std::abs(gap.x), std::abs(gap.y)); }

int pad_towards(glm::ivec2 way) {
    return (way.x < 0 ? button::left : 0) | (way.x > 0 ? button::right : 0) | (way.y < 0 ? button::up : 0) |
           (way.y > 0 ? button::down : 0);
}

}  // namespace

int DungeonPlayer::peek(const std::string& symbol, int offset) const {
    return console_.peek(console_.address_of(symbol) + offset);
}

int DungeonPlayer::decide() {
    frames_in_scene_ = peek("is_loading") ? 0 : frames_in_scene_ + 1;
    if (scene() != Scene::crypt) return frames_in_scene_ == reading_frames ? button::start : 0;
    const int fighting = fight();
    // A and B must come up between presses.
    return last_buttons_ = (fighting ? fighting : pursue_goal()) & ~(last_buttons_ & (button::a | button::b));
}

int DungeonPlayer::throw_towards(glm::ivec2 way) const { return hero(ember) ? 0 : pad_towards(way) | button::a; }

int DungeonPlayer::fight() const {
    for (int foe = 0; foe < most_foes * foe_size && !hero(spell); foe += foe_size) {
        if (peek("foes", foe) != hunting) continue;
        const glm::ivec2 gap = glm::ivec2(peek("foes", foe + 1), peek("foes", foe + 2)) - place();
        const int far = longer_side(gap), near = std::min(std::abs(gap.x), std::abs(gap.y));
        if (far < spell_range && hero(moons) > 0) return button::b;
        if (far > fighting_range) continue;
        if (near < 9) return throw_towards(gap / std::max(far, 1));
        if (far - near < 9) return throw_towards(gap);
    }
    return 0;
}

std::array<int, 256> DungeonPlayer::steps_from(glm::ivec2 tile) const {
    std::array<int, 256> steps{};
    steps.fill(unreached);
    steps[index_of(tile)] = 0;
    for (std::queue<glm::ivec2> edge({tile}); !edge.empty(); edge.pop()) {
        for (const glm::ivec2 way : four_ways) {
            const int next = index_of(edge.front() + way);
            if (steps[next] != unreached || peek("solid", next)) continue;
            steps[next] = steps[index_of(edge.front())] + 1;
            edge.push(edge.front() + way);
        }
    }
    return steps;
}

int DungeonPlayer::walk_to(glm::ivec2 tile) const {
    const auto steps = steps_from(tile);
    const glm::ivec2 here = place() / tile_size;
    const glm::ivec2 way =
        std::ranges::min(four_ways, {}, [&](glm::ivec2 each) { return steps[index_of(here + each)]; });
    // It keeps to the middle of its lane.
    const glm::ivec2 aside = (here * tile_size + tile_size / 2 - place()) * (1 - glm::abs(way)) / 2;
    return pad_towards(way + aside);
}

// The nearest cold brazier or shut chest that it can reach, or else the gate.
int DungeonPlayer::pursue_goal() const {
    const glm::ivec2 here = place() / tile_size;
    glm::ivec2 goal(0);
    int least = 2 * unreached, goal_kind = 0;
    for (int thing = 0; peek("things", thing) != 0; thing += thing_size) {
        const int kind = peek("things", thing);
        if (kind != gate && peek("things", thing + 3)) continue;
        const glm::ivec2 tile = glm::ivec2(peek("things", thing + 1), peek("things", thing + 2)) / tile_size;
        const int steps = kind == gate ? unreached - 1 : steps_from(tile)[index_of(here)];
        if (steps >= least) continue;
        least = steps;
        goal = tile;
        goal_kind = kind;
    }
    const glm::ivec2 gap = goal - here;
    const bool is_in_line = gap.x * gap.y == 0 && longer_side(gap) == least;
    if (goal_kind == brazier && is_in_line && least <= 3) return throw_towards(gap);
    return walk_to(goal);
}

}  // namespace lambent::test
