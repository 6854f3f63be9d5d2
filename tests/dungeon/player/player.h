// Plays examples/dungeon from its title to its ending. It reads the game's RAM, and writes nothing: it only presses
// buttons.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <string>

#include "gbc_support/debugger.h"

namespace lambent::test {

class DungeonPlayer {
public:
    // As in the game's game.h.
    enum class Scene { title, crypt, item };
    enum HeroByte { x, y, dx, dy, hearts, moons, item, hurt, spell, ember };
    static constexpr int crown = 2;

    explicit DungeonPlayer(const Debugger& console) : console_(console) {}

    // The buttons to hold for the next frame.
    int decide();

    int peek(const std::string& symbol, int offset = 0) const;
    Scene scene() const { return static_cast<Scene>(peek("scene")); }
    int hero(HeroByte byte) const { return peek("hero", byte); }
    bool has_finished() const { return scene() == Scene::title && hero(item) == crown; }

private:
    int fight() const;
    int pursue_goal() const;
    int walk_to(glm::ivec2 tile) const;
    // How many steps each tile is from that one.
    std::array<int, 256> steps_from(glm::ivec2 tile) const;
    glm::ivec2 place() const { return {hero(x), hero(y) + 3}; }
    int throw_towards(glm::ivec2 way) const;

    const Debugger& console_;
    int frames_in_scene_ = 0, last_buttons_ = 0;
};

}  // namespace lambent::test
