#pragma once

#include <map>

#include "gbc/hosts/host.h"
#include "gbc/hosts/viewer/viewer_banking.h"

namespace lambent::gbc {

// Gives an engine the whole console, but for the help line's tiles. It never pauses.
class ViewerHost : public Host {
public:
    // Both must outlive it.
    ViewerHost(Program& target, const Placement& placed);

    const Banking& banks() const override { return banks_; }
    const Palettes& palettes() const override { return palettes_; }
    HostCycles cycles(int presets) const override;

    void write_keep_stack(Code& code) const override { code.ld(at(saved_sp_), SP); }
    void write_end_draw(Code& code) const override;
    void write_pause(Code& /*code*/) const override {}

    std::unique_ptr<Screen> make_screen(const Layout& layout, const TileSource& tiles, int palettes) const override;
    RasterAccess raster_access(int presets) const override;
    std::vector<TileRun> assign_map_tiles(int count) const override;
    std::unique_ptr<MapDisplay> make_map_display(Grid<TileReference> cells) const override;
    WholeMap give_whole_map(int /*first_tile*/) const override { return {current_bank_}; }
    TileRun assign_sprite_tiles(int count) const override;
    std::unique_ptr<Oam> make_oam() const override;

    // What only the viewer of whole maps has. The first must come before the engine is added.
    void add_map_controls();
    void offer(const Offer& routine) const override { offered_[routine.name] = routine.target; }
    Label offered(const std::string& name) const { return offered_.at(name); }
    void write_ask_to_draw(Code& code) const override;
    Label asked_to_draw() const { return asked_to_draw_; }
    Label current_bank() const { return current_bank_; }

private:
    ViewerBanking banks_;
    PaletteRegisters palettes_{0, palette_count};
    Label saved_sp_, current_bank_, asked_to_draw_;
    mutable std::map<std::string, Label> offered_;
};

}  // namespace lambent::gbc
