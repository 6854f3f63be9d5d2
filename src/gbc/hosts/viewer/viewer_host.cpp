#include "gbc/hosts/viewer/viewer_host.h"

#include <algorithm>

#include "gbc/hosts/viewer/dma_oam.h"
#include "gbc/hosts/viewer/scrolling_map.h"
#include "gbc/hosts/viewer/viewer.h"
#include "gbc/hosts/viewer/whole_screen.h"

namespace lambent::gbc {
namespace {

constexpr Allowance whole_console{.video = Video::exclusive,
                                  // Each half of each VRAM bank has its last slots kept for the help line.
                                  .map_tiles = 4 * band_tiles,
                                  .high_ram = 127,
                                  .interrupt_room = 48,
                                  // Three fit in a bank.
                                  .section_size = 5000};

}  // namespace

ViewerHost::ViewerHost(Program& target, const Placement& placed)
    : Host(target, placed, whole_console),
      banks_(target),
      saved_sp_(target.reserve("lambent_saved_sp", Region::wram, 2)) {
    on_advance = target.reserve("viewer_on_advance", Region::wram, 1);
    Code pose(target, Region::wram);
    for (auto [label, name] :
         {std::pair(&azimuth, "azimuth"), {&zenith, "zenith"}, {&view, "view"}, {&preset, "look"}}) {
        *label = pose.here(std::string("lambent_") + name);
        pose.space(1);
    }
    scroll = pose.here("lambent_scroll");
    pose.space(4);
}

void ViewerHost::add_map_controls() {
    const auto reserve = [&](const std::string& name, int size) {
        return program->reserve("viewer_" + name, Region::wram, size);
    };
    controls = {reserve("light", 3), reserve("ambient", 3), reserve("brightness", 1), reserve("given", 1),
                reserve("changes", 1)};
    asked_to_draw_ = reserve("asked_to_draw", 1);
    current_bank_ = program->reserve("viewer_bank", Region::hram, 1);
}

void ViewerHost::write_ask_to_draw(Code& code) const {
    if (asked_to_draw_) store(code, asked_to_draw_, 1);
}

HostCycles ViewerHost::cycles(int presets) const { return viewer_cycles(*placement, presets); }

void ViewerHost::write_end_draw(Code& code) const {
    restore_sp(code, saved_sp_);
    code.ret();
}

std::unique_ptr<Screen> ViewerHost::make_screen(const Layout& layout, const TileSource& /*tiles*/,
                                                int /*palettes*/) const {
    return std::make_unique<WholeScreen>(*this, layout);
}

RasterAccess ViewerHost::raster_access(int presets) const {
    return WholeFrame{viewer_raster_overhead(*placement, presets), banks_.far_jump()};
}

std::vector<TileRun> ViewerHost::assign_map_tiles(int count) const {
    std::vector<TileRun> runs;
    for (int half = 0; count > 0; ++half, count -= band_tiles)
        runs.push_back({half / 2, half % 2 * first_common_tile, std::min(count, band_tiles), true});
    return runs;
}

std::unique_ptr<MapDisplay> ViewerHost::make_map_display(Grid<TileReference> cells) const {
    return make_scrolling_map(*this, std::move(cells));
}

// Tile 0 stays blank, for the background.
TileRun ViewerHost::assign_sprite_tiles(int count) const { return {.first = 1, .count = count, .low_tiles = true}; }

std::unique_ptr<Oam> ViewerHost::make_oam() const { return std::make_unique<DmaOam>(*this); }

}  // namespace lambent::gbc
