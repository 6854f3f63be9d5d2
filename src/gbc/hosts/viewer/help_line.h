#pragma once

#include "gbc/engine.h"
#include "gbc/hosts/host.h"
#include "gbc/placement.h"

namespace lambent::gbc {

// A line of hints that take turns. It is made of sprites, so it needs none of the picture's palettes or map.
// If the picture is made of sprites, all the hints are on the background instead.
class HelpLine {
public:
    // If the picture leaves no lines free, it moves up while the help shows, where the engine allows that.
    HelpLine(const Host& host, const Placement& placement, const EngineCode& engine);

    // With the LCD off.
    void write_start(Code& code) const;
    // These two belong in VBlank.
    void write_toggle(Code& code) const;
    void write_update(Code& code) const;

private:
    void write_background_start(Code& code) const;

    const Host* host_;
    std::string text_;
    bool on_background_;
    int line_;
    bool scrolls_;
    Label timer_;
    Label next_sprite_;
    Label sprites_;
};

}  // namespace lambent::gbc
