#include "gbc/hosts/game/game_host.h"

#include <algorithm>
#include <iterator>

#include "gbc/hosts/game/game_map.h"
#include "gbc/hosts/game/patch_screen.h"
#include "gbc/hosts/game/tile_assignment.h"

namespace lambent::gbc {
namespace {

// What `draw` itself keeps on its stack, when it pauses within a call.
constexpr int own_stack = 16;

Allowance allowance_in(const GameOptions& game) {
    return {.video = Video::shared,
            .map_tiles = 2 * tile_numbers,
            .high_ram = game.high_ram,
            .interrupt_room = (game.interrupt_stack + own_stack + block_size - 1) / block_size * block_size,
            // Two fit beside the tables of spans.
            .section_size = 2750,
            .step_cycles = Library::object_step_cycles};
}

}  // namespace

GameHost::GameHost(Program& target, const Library& shared, const GameOptions& options, const Placement& placed,
                   Footprint& notes, bool over_art)
    : Host(target, placed, allowance_in(options)),
      library(&shared),
      game(&options),
      footprint(&notes),
      is_over_art(over_art),
      banks_(shared),
      palettes_(shared, options.first_palette, options.last_palette - options.first_palette + 1) {
    controls = shared.controls;
    if (options.overlay) occupant = target.reserve("lambent_occupant", Region::wram, 2);
    Code code(target, Region::wram);
    record = code.here("lambent_object");
    code.space(record::drawn);
    for (auto [label, name] : {std::pair(&azimuth, "azimuth"), {&zenith, "zenith"}, {&view, "view"}}) {
        *label = code.here(std::string("lambent_drawn_") + name);
        code.space(1);
    }
    code.space(record::size - code.size());
}

Cell GameHost::image_corner() const { return {placement->left() / 8, placement->top() / 8}; }

Cell GameHost::map_corner() const { return game->at ? Cell{game->at->x, game->at->y} : image_corner(); }

VblankCost GameHost::vblank(const EngineCode& engine) const {
    constexpr int after_vblank = VblankCost::leaving_cycles;
    return {library->present_cycles - after_vblank + sm83::jp_cycles + engine.present.most_cycles,
            footprint->vblank_blocks};
}

bool GameHost::fits_vblank(const VblankCost& tiles) const {
    constexpr int choosing_the_view = 860;  // at most
    const VblankCost whole = tiles + VblankCost{library->present_cycles + choosing_the_view};
    return game->single_speed ? whole.fits_at_single_speed()
                              : whole.lines() <= game->vblank_lines.value_or(VblankCost::most_lines);
}

HostCycles GameHost::cycles(int /*presets*/) const {
    return {.each_picture = library->work_cycles + library->present_cycles + 2 * sm83::jp_cycles};
}

void GameHost::write_ask_to_draw(Code& code) const {
    code.ld(A, at(controls->changes));
    code.dec(A);
    code.ld(at(record + record::changes), A);
}

std::unique_ptr<Screen> GameHost::make_screen(const Layout& layout, const TileSource& tiles, int palettes) const {
    return make_patch_screen(*this, layout, tiles, palettes);
}

RasterAccess GameHost::raster_access(int /*presets*/) const {
    // A game may call the handler of an overlay whose RAM another has taken.
    const auto write_check = [this](Code& code) {
        for (int byte = 0; occupant && byte < 2; ++byte) {
            code.ld(A, at(occupant + byte));
            code.cp(byte == 0 ? sm83::low(record) : sm83::high(record));
            code.ret(if_not_zero);
        }
    };
    return LineInterrupt{record + record::y, 8 * map_corner().row, game->interrupt_cycles,
                         [notes = footprint](const LineHandler& handler) { notes->handler = handler; }, write_check};
}

GameOptions GameHost::what_is_left() const {
    GameOptions left = *game;
    std::ranges::copy(footprint->claims, std::back_inserter(left.taken));
    return left;
}

void GameHost::claim(const TileRun& run) const {
    if (footprint->first_tiles.count == 0) footprint->first_tiles = run;
    std::ranges::copy(claims_of(run), std::back_inserter(footprint->claims));
}

std::vector<TileRun> GameHost::assign_map_tiles(int count) const {
    std::vector<TileRun> runs = assign_many_tiles(what_is_left(), count);
    for (const TileRun& run : runs) claim(run);
    return runs;
}

std::unique_ptr<MapDisplay> GameHost::make_map_display(Grid<TileReference> cells) const {
    return make_game_map(*this, cells);
}

WholeMap GameHost::give_whole_map(int first_tile) const {
    claim({0, first_tile, tile_numbers - first_tile, game->low_tiles});
    claim({1, 0, tile_numbers, game->low_tiles});
    // No object can stand on it, since it redraws any cell.
    for (int row = 0; row < map_columns; ++row)
        footprint->claims.push_back({Claim::Kind::cells, 0, map_columns - 1, game->map + row * map_columns});
    return {library->current_bank, game->map, game->low_tiles, library->paused_bank};
}

TileRun GameHost::assign_sprite_tiles(int count) const {
    const TileRun run = assign_low_tiles(*game, count);
    claim(run);
    return run;
}

Routine GameHost::define_tile_copy(int bank) const {
    return define_routine(*program, "lambent_copy_tiles_" + std::to_string(bank), [&](Code& code) {
        constexpr int burst_bytes = Library::burst_blocks * block_size;
        code.ldh(A, at_high(reg::VBK));
        code.ld(at(library->saved_vram_bank), A);
        code.dec(B);
        code.bit(7, B);
        code.ret(if_not_zero);
        // B is one less than the tiles that are left. An interrupt handler may use the DMA too.
        const Label burst = code.here();
        code.ld(A, B);
        code.cp(Library::burst_blocks);
        code.skip(if_carry, Runs::rarely, [&] { code.ld(A, Library::burst_blocks - 1); });
        code.ld(C, A);
        code.di();
        const auto aim = [&](int address, auto byte) {
            code.ld(A, byte);
            code.ldh(at_high(address), A);
        };
        aim(reg::HDMA1, H);
        aim(reg::HDMA2, L);
        aim(reg::HDMA3, D);
        aim(reg::HDMA4, E);
        code.ld(A, bank);
        code.call(library->burst);
        code.jr(if_carry, burst);
        code.ld(A, B);
        code.sub(Library::burst_blocks);
        code.ret(if_carry);
        code.ld(BC, burst_bytes);
        code.add(HL, BC);
        code.ld(B, A);
        code.ld(A, E);
        code.add(C);
        code.ld(E, A);
        code.jr(if_no_carry, burst);
        code.inc(D);
        code.jr(burst);
    });
}

void GameHost::offer_sprites(std::span<const Sprite> sprites) const {
    footprint->vblank_blocks = static_cast<int>(sprites.size());
    const Cell corner = image_corner();
    for (const auto& [y, x, tile] : sprites)
        footprint->sprites.push_back({y - 8 * corner.row, x - 8 * corner.column, tile.number, tile.attributes});
}

}  // namespace lambent::gbc
