#pragma once

#include "base/surface.h"
#include "gbc/engine.h"
#include "gbc/hosts/viewer/help_line.h"

namespace lambent::gbc {

// Turns the buttons into a pose, with inertia.
class Controls {
public:
    Controls(Program& program, const Subject& subject, const EngineCode& engine);

    // The pose that the player wants, as the host orders it.
    Label wanted_pose() const { return wanted_; }
    int pose_size() const { return scroll_range_ ? 8 : 4; }

    // Work RAM must be clear.
    void write_start(Code& code, int zenith) const;
    // Once a frame, in VBlank.
    void write_tick(Code& code, const HelpLine& help) const;

private:
    // The speeds of one way of moving, in 32nds of 1/256 of a turn a frame. Each frame adds or takes 1.
    struct Speeds {
        int top = 0;
        int in_show = 0;
    };

    void write_presses(Code& code, const HelpLine& help) const;
    void write_axis(Code& code, Label axis, int forward_key, int back_key, Speeds speeds) const;
    void write_zenith(Code& code) const;
    void write_view(Code& code) const;

    void write_scroll(Code& code) const;

    std::optional<glm::ivec2> scroll_range_;
    int presets_;
    int rows_;
    int animation_step_;
    Label wanted_, held_, show_;
    // Each axis is a speed, plus 128, and then a 16-bit angle.
    Label turn_, orbit_, raise_, tilt_;
    Label view_by_turn_, view_by_tilt_;
};

}  // namespace lambent::gbc
