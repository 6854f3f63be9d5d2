#pragma once

#include "gbc/placement.h"
#include "gbc/runtime/runtime.h"

namespace lambent::gbc {

// A line of hints that take turns. It is made of sprites, so it needs none of the picture's palettes or map.
class HelpLine {
public:
    // If the picture leaves no lines free and `may_scroll`, it moves up while the help shows.
    HelpLine(const Runtime& runtime, const Placement& placement, bool has_looks, bool may_scroll);

    // With the LCD off.
    void write_start(Code& code) const;
    // These two belong in VBlank.
    void write_toggle(Code& code) const;
    void write_update(Code& code) const;

private:
    const Runtime* runtime_;
    bool has_looks_;
    int line_;
    bool scrolls_;
    Label timer_;
    Label next_sprite_;
    Label sprites_;
};

}  // namespace lambent::gbc
