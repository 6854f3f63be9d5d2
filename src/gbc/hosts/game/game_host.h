#pragma once

#include "gbc/engine.h"
#include "gbc/hosts/game/footprint.h"
#include "gbc/hosts/game/vblank_cost.h"
#include "gbc/hosts/host.h"
#include "project/game_options.h"

namespace lambent::gbc {

// For one object in a game. Its banks are restored, its `draw` pauses, and it has only the VRAM that it is given.
class GameHost : public Host {
public:
    // All of these must outlive it.
    GameHost(Program& target, const Library& shared, const GameOptions& options, const Placement& placed,
             Footprint& notes);

    const Library* library;
    const GameOptions* game;
    const Placement* placement;
    Footprint* footprint;
    Label record;

    // The cell of the placement that holds the image's top left corner, and where that goes in the game's map.
    Cell image_corner() const;
    Cell map_corner() const;
    // Before there is an engine: whether a picture surely fits, if its tiles, cells and palettes cost this.
    bool fits_vblank(const VblankCost& tiles) const;
    VblankCost vblank(const EngineCode& engine) const;
    bool works_at_single_speed(const EngineCode& engine) const {
        return !footprint->handler && vblank(engine).fits_at_single_speed();
    }

    void jump_far(Code& code, Label target) const override;
    void jump_by_index(Code& code, Value index, const std::string& table_name, std::span<const Label> targets,
                       bool as_call) const override;
    void copy_far(Code& code, Value source, Value target, int size) const override;
    void write_keep_stack(Code& /*code*/) const override {}
    void write_end_draw(Code& code) const override { code.jp(library->done); }
    void write_pause(Code& code) const override;
    std::unique_ptr<Screen> make_screen(const Layout& layout, const TileSource& tiles, int palettes) const override;
};

inline void write_far_pointer(Code& code, Label target) {
    code.byte(sm83::bank(target));
    code.word(target);
}

}  // namespace lambent::gbc
