#include "gbc/hosts/game/patch_screen.h"

#include <fmt/format.h>

#include "gbc/hosts/game/covered_cells.h"
#include "gbc/hosts/game/patch.h"
#include "gbc/hosts/game/tile_assignment.h"
#include "gbc/hosts/game/tile_loading.h"
#include "gbc/hosts/view_routines.h"
#include "gbc/hosts/view_writer.h"

namespace lambent::gbc {
namespace {

using Plane = Patch::Plane;

class PatchScreen : public Screen {
public:
    PatchScreen(const GameHost& host, const Layout& layout, const TileSource& tiles, int palettes)
        : host_(host),
          layout_(layout),
          palettes_(palettes),
          patch_(host, layout),
          varies_{patch_.varies(Plane::numbers), patch_.varies(Plane::attributes)},
          shown_view_(host.program->reserve("lambent_shown_view", Region::wram, 1)),
          hidden_(host.program->reserve("lambent_hidden", Region::wram, 1)) {
        choose_swap(tiles);
        Footprint& footprint = *host.footprint;
        footprint.vblank_blocks = cost(tiles).blocks;
        for (const TileRun& set : sets_) host.claim(set);
        std::ranges::copy(patch_.claims(), std::back_inserter(footprint.claims));

        covered_ = keep_covered_cells(host, patch_.addresses(), sets_);
        for (const TileRun& set : sets_) {
            if (sets_.size() == 2 && !tiles.by_view.empty() && !loads_[set.bank])
                loads_[set.bank] = define_tile_load(host, set.bank);
        }
        first_show_ = write_first_show(*host.program);
        ViewRoutines shows;
        shows.add_each(*host.placement, [&](int view) { return write_show(*host.program, view, tiles); });
        show_ = shows.define(host, "lambent_show");
    }

    Swap swap() const override { return swap_; }
    std::vector<Transfer> map_transfers(int /*view*/) const override { return {}; }

    void write_start(Code& code) const override {
        store(code, shown_view_, no_view);
        if (sets_.size() == 1) return;
        // If the object is being started again, the other set is on the screen.
        code.ld(HL, hidden_);
        code.ld(A, mark_of(sets_[1]));
        code.cp(at_HL);
        code.skip(if_zero, Runs::usually, [&] { code.ld(at_HL, mark_of(sets_[0])); });
    }

    void write_present(Code& code) const override {
        code.ld(A, at(shown_view_));
        code.inc(A);
        code.skip(if_not_zero, Runs::rarely, [&] { code.call(first_show_); });
        code.call(show_);
        if (sets_.size() == 1) return;
        code.ld(A, at(hidden_));
        code.xor_(mark_of(sets_[0]) ^ mark_of(sets_[1]));
        code.ld(at(hidden_), A);
    }

    // Each view's own routine makes the copy.
    void write_note(ViewWriter& /*writer*/, Transfer /*transfer*/) const override {}

    int copyable_blocks(const Transfer& transfer) const override {
        const int end = transfer.first_block + transfer.blocks;
        int blocks = transfer.blocks;
        for (const TileRun& set : sets_) blocks = end > set.seam() ? std::min(blocks, end - set.seam()) : blocks;
        return blocks;
    }

    void write_aim(ViewWriter& writer, Transfer transfer, bool /*again*/) const override {
        Code& code = writer.code();
        write_dma_source(code, writer.source_of(transfer));
        if (!flips(Plane::numbers)) return write_dma_target(code, sets_[0].address(transfer.first_block));
        const int first = sets_[0].address(transfer.first_block), second = sets_[1].address(transfer.first_block);
        // The DMA ignores an address's low four bits, so a tile's number with its halves swapped serves for both bytes.
        code.ld(A, at(hidden_));
        if (transfer.first_block) code.add(transfer.first_block);
        code.swap(A);
        code.ldh(at_high(reg::HDMA4), A);
        code.and_(15);
        if (std::max(first, second) >= vram_start + 0x1000) {
            code.xor_(8);
            code.add(8);
        }
        code.ldh(at_high(reg::HDMA3), A);
    }

    // An interrupt handler may use the DMA too, so it is aimed with interrupts off.
    int write_burst(ViewWriter& writer, Transfer transfer, bool again) const override {
        Code& code = writer.code();
        const Label retry = code.here();
        const int last_block = transfer.blocks - 1;
        code.di();
        write_aim(writer, std::move(transfer), again);
        code.ld(C, last_block);
        flips(Plane::attributes) ? code.ld(A, at(hidden_)) : code.ld(A, sets_[0].bank);
        const int aimed = writer.cycles();
        code.call(host_.library->burst);
        code.jr(if_carry, retry);
        return aimed;
    }

    BurstTiming burst_timing() const override {
        const Library& library = *host_.library;
        // Estimates. A wrong one costs a wait for the next HBlank, and never a wrong picture.
        constexpr int aiming_otherwise = 108, aiming_at_flipped_numbers = 132;
        return {.blocks = Library::burst_blocks,
                .aiming = flips(Plane::numbers) ? aiming_at_flipped_numbers : aiming_otherwise,
                .lead = library.burst_lead_cycles,
                .tail = library.burst_tail_cycles + 8};
    }

    bool write_load(ViewWriter& writer, Transfer& tiles) const override {
        if (sets_.size() != 2 || tiles.blocks == 0) return false;
        Code& code = writer.code();
        const Value source = writer.source_of(tiles);
        for (int blocks = 0; tiles.blocks > 0; tiles.blocks -= blocks) {
            blocks = copyable_blocks(tiles);
            const int first = tiles.blocks - blocks;
            code.ld(HL, source + first * block_size);
            code.ld(B, blocks);
            const Label second = code.program().label(), end = code.program().label();
            code.ld(A, at(hidden_));
            code.cp(mark_of(sets_[0]));
            code.jr(if_not_zero, second);
            code.ld(DE, sets_[0].address(first));
            code.call({loads_[sets_[0].bank]});
            code.jr(end);
            code.place(second);
            code.ld(DE, sets_[1].address(first));
            code.call({loads_[sets_[1].bank], tile_load_cycles(blocks)});
            code.place(end);
        }
        return true;
    }

private:
    // Two sets differ in their tiles' numbers, or else in their bank, which is an attribute.
    bool flips(Plane plane) const {
        return sets_.size() == 2 && (sets_[0].bank == sets_[1].bank) == (plane == Plane::numbers);
    }
    int mark_of(const TileRun& set) const { return flips(Plane::numbers) ? set.first : set.bank; }

    void choose_swap(const TileSource& tiles) {
        const int count = std::max(layout_.most_tiles() + patch_.has_blanks(), 1);
        const bool loads_once = tiles.by_view.size() == 1;
        sets_ = {assign_tiles(*host_.game, count)};
        swap_ = loads_once ? Swap::flip : Swap::in_place;
        if (!loads_once && !host_.fits_vblank(cost(tiles))) {
            swap_ = Swap::flip;
            sets_ = assign_tiles_twice(*host_.game, count);
        }
    }

    // Of the first picture. Another view may be the slowest at each speed, so `blocks` is what makes both right.
    VblankCost cost(const TileSource& tiles) const {
        Program scratch;
        int slowest = 0, slowest_at_single_speed = 0;
        for (int view = 0; view < layout_.views(); ++view) {
            const int blocks = swap_ == Swap::in_place ? layout_.view(view).tile_count() : 0;
            const int cycles = write_show(scratch, view, tiles).cycles;
            slowest = std::max(slowest, cycles);
            slowest_at_single_speed = std::max(slowest_at_single_speed, 2 * cycles - blocks * block_cycles);
        }
        return {slowest + write_first_show(scratch).cycles + (palettes_ ? GamePalettes::cycles_for(palettes_) : 0),
                (2 * slowest - slowest_at_single_speed) / block_cycles};
    }

    void write_plane(Code& code, int view, Plane plane) const {
        store_high(code, reg::VBK, plane == Plane::attributes ? 1 : 0);
        const int first_palette = host_.palettes().first;
        if (!flips(plane)) {
            code.ld(A, plane == Plane::numbers ? sets_[0].first : first_palette + sets_[0].bank * attribute_bank);
        } else {
            code.ld(A, at(hidden_));
            for (int bit = 1; plane == Plane::attributes && bit < attribute_bank; bit *= 2) code.add(A);
            if (plane == Plane::attributes) code.add(first_palette);
        }
        patch_.write(code, view, plane, covered_);
    }

    // What no later picture changes.
    Routine write_first_show(Program& program) const {
        return define_routine(program, "lambent_first_show", [&](Code& code) {
            for (const TileRun& set : patch_.has_blanks() ? sets_ : std::vector<TileRun>{}) {
                const TileRun blank{set.bank, set.first + set.count - 1, 1, set.low_tiles};
                blank.write_copy(code, program.add_data({}, Region::rom0, Bytes(block_size), block_size), 1);
            }
            for (const Plane plane : {Plane::numbers, Plane::attributes}) {
                if (!flips(plane) && !varies_[static_cast<int>(plane)]) write_plane(code, 0, plane);
            }
        });
    }

    Routine write_show(Program& program, int view, const TileSource& tiles) const {
        Code code(program, Region::romx);
        const Label start = code.here(fmt::format("lambent_show_view_{}", view));
        const bool own_tiles = swap_ == Swap::in_place && !tiles.by_view.empty();
        const Value source = own_tiles ? program.label() : tiles.buffer;
        if (swap_ == Swap::in_place) sets_[0].write_copy(code, source, layout_.view(view).tile_count());
        for (const Plane plane : {Plane::numbers, Plane::attributes}) {
            if (flips(plane)) write_plane(code, view, plane);
        }
        code.ld(HL, shown_view_);
        code.ld(A, view);
        code.cp(at_HL);
        code.ret(if_zero);
        code.ld(at_HL, A);
        for (const Plane plane : {Plane::numbers, Plane::attributes}) {
            if (!flips(plane) && varies_[static_cast<int>(plane)]) write_plane(code, view, plane);
        }
        code.ret();
        if (own_tiles) {
            code.align(block_size);
            code.place(source.label);
            code.data(tiles.by_view[view]);
        }
        return {start, code.cycles()};
    }

    const GameHost& host_;
    const Layout& layout_;
    int palettes_;
    Patch patch_;
    std::array<bool, 2> varies_;  // by Plane
    Swap swap_ = Swap::in_place;
    std::vector<TileRun> sets_;
    Label shown_view_, covered_;
    Label hidden_;  // the mark of the set that is not shown
    Routine first_show_, show_;
    std::array<Label, 2> loads_;  // by VRAM bank
};

}  // namespace

std::unique_ptr<Screen> make_patch_screen(const GameHost& host, const Layout& layout, const TileSource& tiles,
                                          int palettes) {
    return std::make_unique<PatchScreen>(host, layout, tiles, palettes);
}

}  // namespace lambent::gbc
