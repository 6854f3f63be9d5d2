#pragma once

#include "gbc/engines/shared/color/tiled_views.h"
#include "gbc/hosts/change_watch.h"
#include "gbc/hosts/view_routines.h"

namespace lambent::gbc {

// Loads the tiles of the pose's view while the last one shows.
class ViewLoader {
public:
    // The host and the tiles must outlive this.
    ViewLoader(const Host& host, const TiledViews& tiles, int palettes_in_vblank);

    // These add to an engine's routines.
    void write_start(Code& code) const;
    void write_draw(Code& code) const;
    void write_present(Code& code) const;

    int mean_below_worst() const { return loads_.mean_below_worst(); }

private:
    Label view_;
    std::unique_ptr<Screen> screen_;
    ChangeWatch watch_;
    Label flip_due_;
    ViewRoutines loads_;
    Routine load_;
};

}  // namespace lambent::gbc
