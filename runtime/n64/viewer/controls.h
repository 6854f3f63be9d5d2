#pragma once

#include "formats/model.h"
#include "system/buttons.h"

namespace console {

struct Controls {
    bool flies = false;  // through a scene; otherwise the camera circles an object
    bool classic = false;
    bool automatic = false;
    bool shows_palettes = false;
    std::uint16_t held = 0;

    // Holding B stops an animation.
    bool is_paused() const { return (held & button::b) != 0; }

    // Moves the pose as the pad asks, over this many seconds.
    void steer(Pose& pose, Pad pad, float seconds);
};

// The automatic show repeats after this long.
constexpr float show_seconds = 8;

}  // namespace console
