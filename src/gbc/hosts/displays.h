#pragma once

#include <functional>
#include <span>
#include <variant>

#include "gbc/hosts/tile_run.h"

// The host's side of showing a map, sprites or a raster effect. For a whole picture, see Screen.
namespace lambent::gbc {

// Gets a map's cells into the hardware's map. These add to the engine's routines.
class MapDisplay {
public:
    virtual ~MapDisplay() = default;

    virtual void write_start(Code& code) const = 0;
    virtual void write_present(Code& code) const = 0;
};

struct Sprite {
    int y = 0, x = 0;  // of its top left corner, in the placement
    TileReference tile;
};

// The table of sprites, from a host that lets an engine fill it for each view.
class Oam {
public:
    virtual ~Oam() = default;

    // For the engine's `start`, before and after its own work.
    virtual void write_install(Code& code) const = 0;
    virtual void write_enable(Code& code) const = 0;

    // Adds a view's table at the start of a section that has this alignment.
    static constexpr int table_alignment = 256;
    virtual Label write_table(Code& code, std::span<const Sprite> sprites) const = 0;
    // In VBlank, from the table's bank.
    virtual void write_show(Code& code, Label table) const = 0;
};

// The most cycles that a host takes in each frame, around an engine that has all the rest.
struct RasterOverhead {
    int before = 0;   // from the start of VBlank to `present`
    int between = 0;  // from there to `draw`
    int after = 0;    // from there to being ready for VBlank
};

// An engine may follow the beam through the whole frame, with interrupts off and all of VRAM. See EngineCode::raster.
struct WholeFrame {
    RasterOverhead overhead;
    Routine far_jump;  // to HL in ROM bank DE
};

struct LineHandler {
    Label entry;
    int lead = 0;   // lines above the object's middle
    int lines = 0;  // from there to its return
};

// The host calls a handler from its LYC interrupt, and needs the rest of the frame for itself.
struct LineInterrupt {
    Value middle_y;    // a signed word: where the object's middle is on the screen now
    int top_line = 0;  // where its image starts in an unscrolled map
    int delay = 0;     // the most cycles for which the game's other interrupts hold it up
    std::function<void(const LineHandler&)> install;
    std::function<void(Code&)> write_return_if_replaced;  // for the handler's start, through A
};

// How a host lets an engine write in HBlank.
using RasterAccess = std::variant<WholeFrame, LineInterrupt>;

}  // namespace lambent::gbc
