// The third host: a GB Studio game, through the plugin's C.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "gbc/engine.h"
#include "gbc/hosts/gbstudio/cartridge_ram.h"
#include "gbc/hosts/gbstudio/tile_pools.h"
#include "gbc/hosts/tile_sharer.h"

namespace lambent::gbc::studio {

class StudioHost : public Host, public TileSharer {
public:
    // The UI has the last.
    static constexpr int palette_count = 7;

    StudioHost(Program& target, const Placement& placed, const TilePools::Needs& needs);

    // Once an engine that keeps the whole map is written: its source files, whose names and symbols start with `name`.
    // They give the C these routines, which it steers through the lambent_controls_t at the start of their RAM.
    static constexpr std::array<std::string_view, 5> routines{"start", "color", "enter", "update", "light_at"};
    struct Source {
        Artifacts files;
        int settings = 0, animations = 0;  // their addresses
    };
    Source print(const EngineCode& engine, const std::string& name);

    const Banking& banks() const override { return banks_; }
    const Palettes& palettes() const override { return palettes_; }
    HostCycles cycles(int /*presets*/) const override { return {}; }
    void write_keep_stack(Code& /*code*/) const override {}
    void write_end_draw(Code& code) const override { code.ret(); }
    void write_pause(Code& /*code*/) const override {}
    void offer(const Offer& routine) const override { offers_.push_back(routine); }
    void write_ask_to_draw(Code& code) const override { store(code, wants_colors_, 1); }
    WholeMap give_whole_map(int /*first_tile*/) const override { return {banks_.current}; }
    void write_note_cell(Code& code) const override { pools_.write_note_cell(code); }
    Routine write_show_cell(Code& code) const override { return pools_.write_show_cell(code); }

    // It has only whole maps.
    std::unique_ptr<Screen> make_screen(const Layout& /*layout*/, const TileSource& /*tiles*/,
                                        int /*palettes*/) const override {
        refuse();
    }
    RasterAccess raster_access(int /*presets*/) const override { refuse(); }
    std::vector<TileRun> assign_map_tiles(int /*count*/) const override { refuse(); }
    std::unique_ptr<MapDisplay> make_map_display(Grid<TileReference> /*cells*/) const override { refuse(); }
    TileRun assign_sprite_tiles(int /*count*/) const override { refuse(); }
    std::unique_ptr<Oam> make_oam() const override { refuse(); }

private:
    // Through GBDK's own routine for banked calls, so a jump returns to its own bank on the way out.
    struct BankedCalls : Banking {
        explicit BankedCalls(Program& program);

        Home home() const override { return Home::each_bank; }
        void jump_far(Code& code, Label target) const override;
        void jump_by_index(Code& /*code*/, Value /*index*/, const std::string& /*table_name*/,
                           std::span<const Label> /*targets*/, bool /*as_call*/) const override {
            refuse();
        }
        void copy_far(Code& /*code*/, Value /*source*/, Value /*target*/, int /*size*/) const override { refuse(); }

        Label current, call;
    };

    // GB Studio fades from its own table of colours.
    struct PaletteTable : Palettes {
        explicit PaletteTable(Program& program) : Palettes(0, palette_count), table(program.label("BkgPalette")) {}

        void write_from_stack(Code& /*code*/, PaletteSet /*set*/, int /*palettes*/) const override { refuse(); }
        void write_from_table(Code& code, PaletteSet set, int palettes) const override;

        Label table;
    };

    [[noreturn]] static void refuse();
    void publish_routines(const EngineCode& engine, const std::string& name);

    BankedCalls banks_;
    PaletteTable palettes_;
    TilePools pools_;
    Label wants_colors_;
    mutable std::vector<Offer> offers_;
};

}  // namespace lambent::gbc::studio
