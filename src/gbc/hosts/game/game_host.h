#pragma once

#include "gbc/engine.h"
#include "gbc/hosts/game/footprint.h"
#include "gbc/hosts/game/game_banking.h"
#include "gbc/hosts/game/game_palettes.h"
#include "gbc/hosts/game/vblank_cost.h"
#include "gbc/hosts/host.h"
#include "project/game_options.h"

namespace lambent::gbc {

// For one object in a game. Its banks are restored, its `draw` pauses, and it has only the VRAM that it is given.
class GameHost : public Host {
public:
    // All of these must outlive it.
    GameHost(Program& target, const Library& shared, const GameOptions& options, const Placement& placed,
             Footprint& notes, bool over_art);

    const Library* library;
    const GameOptions* game;
    Footprint* footprint;
    Label record;
    // If it shares RAM with other overlays: the first word there, which is the record of the last to start.
    Label occupant;
    bool is_over_art;  // so a cell that a view leaves empty shows what the game had there

    // The cell of the placement that holds the image's top left corner, and where that goes in the game's map.
    Cell image_corner() const;
    Cell map_corner() const;
    // Before there is an engine: whether a picture surely fits, if its tiles, cells and palettes cost this.
    bool fits_vblank(const VblankCost& tiles) const;
    VblankCost vblank(const EngineCode& engine) const;
    bool works_at_single_speed(const EngineCode& engine) const {
        return !footprint->handler.entry && !engine.whole_map && vblank(engine).fits_at_single_speed();
    }

    // Notes these tiles in the footprint.
    void claim(const TileRun& run) const;

    const Banking& banks() const override { return banks_; }
    const Palettes& palettes() const override { return palettes_; }
    HostCycles cycles(int presets) const override;

    void write_keep_stack(Code& /*code*/) const override {}
    void write_end_draw(Code& code) const override { code.jp(library->done); }
    void write_pause(Code& code) const override { library->write_pause(code); }
    void offer(const Offer& routine) const override { footprint->offers.push_back(routine); }
    void offer_constant(const OfferedConstant& constant) const override { footprint->constants.push_back(constant); }
    void offer_array(const OfferedArray& array) const override { footprint->arrays.push_back(array); }
    void write_ask_to_draw(Code& code) const override;

    std::unique_ptr<Screen> make_screen(const Layout& layout, const TileSource& tiles, int palettes) const override;
    RasterAccess raster_access(int presets) const override;
    std::vector<TileRun> assign_map_tiles(int count) const override;
    std::unique_ptr<MapDisplay> make_map_display(Grid<TileReference> cells) const override;
    WholeMap give_whole_map(int first_tile) const override;
    TileRun assign_sprite_tiles(int count) const override;
    std::unique_ptr<Oam> make_oam() const override { return nullptr; }
    Routine define_tile_copy(int bank) const override;
    void offer_sprites(std::span<const Sprite> sprites) const override;

private:
    // With what it has claimed so far among what is taken.
    GameOptions what_is_left() const;

    GameBanking banks_;
    GamePalettes palettes_;
};

}  // namespace lambent::gbc
