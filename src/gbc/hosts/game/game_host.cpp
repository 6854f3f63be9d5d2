#include "gbc/hosts/game/game_host.h"

#include "gbc/hosts/game/patch_screen.h"

namespace lambent::gbc {
namespace {

// What `draw` itself keeps on its stack, when it pauses within a call.
constexpr int own_stack = 16;

Allowance allowance_in(const GameOptions& game) {
    return {.whole_console = false,
            .first_palette = game.first_palette,
            .palettes = game.last_palette - game.first_palette + 1,
            .high_ram = game.high_ram,
            .interrupt_room = (game.interrupt_stack + own_stack + block_size - 1) / block_size * block_size,
            // Two fit beside the tables of spans.
            .section_size = 2750,
            .step_cycles = Library::object_step_cycles};
}

}  // namespace

GameHost::GameHost(Program& target, const Library& shared, const GameOptions& options, const Placement& placed,
                   Footprint& notes)
    : Host(target, allowance_in(options)), library(&shared), game(&options), placement(&placed), footprint(&notes) {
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
    return {library->present_cycles + sm83::jp_cycles + engine.present.most_cycles, footprint->vblank_blocks};
}

bool GameHost::fits_vblank(const VblankCost& tiles) const {
    constexpr int choosing_the_view = 620;  // at most
    const VblankCost whole = tiles + VblankCost{library->present_cycles + choosing_the_view};
    return game->single_speed ? whole.fits_at_single_speed() : whole.lines() <= VblankCost::most_lines;
}

void GameHost::jump_far(Code& code, Label target) const {
    code.ld(E, sm83::bank(target));
    code.ld(HL, target);
    code.jp(library->far_jump.label);
    code.spend(library->far_jump.cycles);
}

void GameHost::jump_by_index(Code& code, Value index, const std::string& table_name, std::span<const Label> targets,
                             bool as_call) const {
    Code table(code.program(), Region::rom0);
    const Label start = table.here(table_name);
    for (const Label target : targets) write_far_pointer(table, target);
    code.ld(HL, start);
    if (targets.size() != 1) {
        code.ld(A, at(index));
        code.ld(E, A);
        code.ld(D, 0);
        for (int i = 0; i < 3; ++i) code.add(HL, DE);
    }
    const Routine& through = as_call ? library->call_through : library->jump_through;
    code.jp(through.label);
    code.spend(through.cycles);
}

void GameHost::copy_far(Code& code, Value source, Value target, int size) const {
    code.ld(A, sm83::bank(source.label));
    code.ld(HL, source);
    code.ld(DE, target);
    code.ld(BC, size);
    code.call(library->copy);
}

void GameHost::write_pause(Code& code) const {
    code.ld(A, at(library->steps));
    code.dec(A);
    code.ld(at(library->steps), A);
    code.call(if_zero, library->pause);
}

std::unique_ptr<Screen> GameHost::make_screen(const Layout& layout, const TileSource& tiles, int palettes) const {
    return make_patch_screen(*this, layout, tiles, palettes);
}

}  // namespace lambent::gbc
