#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gbc/assembly.h"
#include "gbc/hosts/banking.h"
#include "gbc/hosts/displays.h"
#include "gbc/hosts/light_controls.h"
#include "gbc/hosts/palettes.h"
#include "gbc/hosts/screen.h"
#include "gbc/hosts/whole_map.h"

namespace lambent::gbc {

// Whose the tiles, maps and palettes are.
enum class Video {
    // The engine's. It starts with the LCD off and VRAM clear, and finds VRAM bank 0 selected.
    exclusive,
    // The host's. The LCD may be on when the engine starts, and it touches only what it was assigned.
    shared,
};

// What is left for an engine, after what its host reserves.
struct Allowance {
    Video video = Video::shared;
    int map_tiles = 0;  // at most
    int high_ram = 0;
    // Output is pushed. An interrupt pushes below what is being written, so the last of it needs room beneath.
    int interrupt_room = 0;
    // A view's code is cut at about this size. Smaller sections pack better into banks, but need more far jumps.
    int section_size = 0;
    // If set, `draw` offers to pause at least this often.
    std::optional<int> step_cycles;
};

// What a host adds to an engine's cycles.
struct HostCycles {
    int each_frame = 0;
    int each_picture = 0;  // besides the engine's `draw` and `present`

    // The frames that a picture takes, and all the cycles at work in them.
    int frames(int engine_cycles) const { return (engine_cycles + each_picture - 1) / (frame_cycles - each_frame) + 1; }
    int total(int engine_cycles) const { return engine_cycles + each_picture + frames(engine_cycles) * each_frame; }
};

// A routine of an engine's, for a game to call. It takes and returns values in A, BC and DE alone.
struct Offer {
    std::string name;                // without the object's
    std::string result, parameters;  // in C
    std::string summary, registers;
    Label target;  // in a romx section
};

// A number, or an array in work RAM, for a game to use.
struct OfferedConstant {
    std::string name;  // without the object's
    int value;
    std::string meaning;
};
struct OfferedArray {
    Label label;
    std::string type;  // in C
    int count;
    std::string meaning;
};

// The program whose console it is: our viewer, or a game. An engine knows its host through this class alone, so it is
// written once for them all.
class Host {
public:
    virtual ~Host() = default;
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;

    Program* program;
    const Placement* placement;
    Allowance allowed;

    // The pose to draw: four bytes in a row, then a word each for a map's x and y. A game has only the first three.
    Label azimuth, zenith, view, preset, scroll;
    std::optional<LightControls> controls;  // if a game can set the light's colours
    Label on_advance;  // if set, a byte that is 1 on a Game Boy Advance, for which the engine must correct its colours

    virtual const Banking& banks() const = 0;
    virtual const Palettes& palettes() const = 0;
    // Before there is an engine, so that one can be given a budget.
    virtual HostCycles cycles(int presets) const = 0;

    // Puts the light's zenith in B and its azimuth in C, through A and HL.
    void load_light(Code& code) const;
    // In high RAM, if enough is left.
    Variable reserve_quick(std::string name, int size) const;
    int high_ram_left() const;

    // `draw` may move SP between these two. The second ends it.
    virtual void write_keep_stack(Code& code) const = 0;
    virtual void write_end_draw(Code& code) const = 0;
    // Changes only A and the flags. See Pacer.
    virtual void write_pause(Code& code) const = 0;

    virtual void offer(const Offer& /*routine*/) const {}
    virtual void offer_constant(const OfferedConstant& /*constant*/) const {}
    virtual void offer_array(const OfferedArray& /*array*/) const {}
    // Has `draw` run again even if the pose stays, through A.
    virtual void write_ask_to_draw(Code& /*code*/) const {}

    // Pictures. The layout must outlive it. So many palettes are written in the same VBlank.
    virtual std::unique_ptr<Screen> make_screen(const Layout& layout, const TileSource& tiles, int palettes) const = 0;
    virtual RasterAccess raster_access(int presets) const = 0;

    // Maps, with a cell for each of the placement's. Assigning tiles throws an Error if there are too few.
    virtual std::vector<TileRun> assign_map_tiles(int count) const = 0;
    virtual std::unique_ptr<MapDisplay> make_map_display(Grid<TileReference> cells) const = 0;

    // Or all of the background, with the tiles of both VRAM banks from this one on.
    virtual WholeMap give_whole_map(int first_tile) const = 0;

    // Sprites. A host that keeps OAM for itself makes none, and is offered one list of sprites for all views instead.
    virtual TileRun assign_sprite_tiles(int count) const = 0;
    virtual std::unique_ptr<Oam> make_oam() const = 0;
    // Such a host can also copy tiles at any time: B of them, from HL to DE in this VRAM bank. Both must be aligned.
    virtual Routine define_tile_copy(int /*bank*/) const { return {}; }
    virtual void offer_sprites(std::span<const Sprite> /*sprites*/) const {}

protected:
    Host(Program& target, const Placement& placed, const Allowance& allowance)
        : program(&target), placement(&placed), allowed(allowance) {}
};

// Copies BC bytes from HL to DE.
void write_copy(Code& code);

}  // namespace lambent::gbc
