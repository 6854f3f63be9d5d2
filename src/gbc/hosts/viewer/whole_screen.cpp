#include "gbc/hosts/viewer/whole_screen.h"

#include "gbc/hosts/view_writer.h"

namespace lambent::gbc {
namespace {

constexpr int note_size = 3;
constexpr int band2_first_block = 2 * band_rows * map_columns / block_size;
constexpr int second_tiles_offset = 0x1000;
constexpr int second_map_offset = second_map - first_map;

int first_picture_address(Target target, int block) {
    const int start = target >= Target::map ? first_map : target == Target::band2 ? vram_start + 0x800 : vram_start;
    return start + block * block_size;
}

void toggle_high(Code& code, Value address, int bits) {
    code.ldh(A, at_high(address));
    code.xor_(bits);
    code.ldh(at_high(address), A);
}

}  // namespace

WholeScreen::WholeScreen(const Host& host, const Layout& layout) : host_(&host), layout_(&layout) {
    Program& program = *host.program;
    if (layout.swap() == Swap::in_place) {
        notes_ = program.reserve("lambent_transfers", Region::wram, 3 * note_size);
        return;
    }
    hidden_ = program.reserve("lambent_hidden", Region::hram, 1);
    hidden_tiles_ = program.reserve("lambent_hidden_tiles", Region::hram, 1);
    hidden_map_ = program.reserve("lambent_hidden_map", Region::hram, 1);
    define_burst();
}

// Copies C + 1 blocks, with interrupts off for at most a line. HBlank's whole length is known only to code that saw
// mode 3 end.
void WholeScreen::define_burst() {
    Program& program = *host_->program;
    Code code(program, Region::rom0);
    const Label not_drawing = program.label();
    const Label copy = program.label();
    burst_.label = code.here("lambent_burst");
    code.di();
    code.ldh(A, at_high(reg::STAT));
    timing_.lead = sm83::call_cycles + code.cycles();
    code.cpl();
    code.and_(3);
    code.jr(if_not_zero, not_drawing);
    const int before_poll = code.cycles();
    code.loop(1, if_carry, [&] {
        code.ldh(A, at_high(reg::STAT));
        code.rra();
    });
    code.place(copy);
    code.ld(A, C);
    code.ldh(at_high(reg::HDMA5), A);
    code.reti();
    timing_.tail = code.cycles() - before_poll;

    code.place(not_drawing);
    code.ldh(A, at_high(reg::LY));
    code.sub(screen_height);
    code.cp(9);  // the last line of VBlank may be nearly over
    code.jr(if_carry, copy);
    code.ei();
    code.jr(burst_.label);
}

void WholeScreen::write_start(Code& code) const {
    Program& program = *host_->program;
    const bool flips = layout_->swap() == Swap::flip;
    for (int picture = 0; picture < (flips ? 2 : 1); ++picture) {
        // A blank row follows the screen's, for the help line to scroll into view.
        Bytes map = layout_->view(0).map;
        map.resize(map.size() + map_columns, blank_slot);
        Bytes attributes = layout_->view(0).attributes;
        for (std::size_t i = 2 * band_rows * map_columns; i < attributes.size(); ++i) {
            attributes[i] |= picture * attribute_bank;
        }
        for (const int vram_bank : {0, 1}) {
            const Bytes& bytes = vram_bank ? attributes : map;
            store_high(code, reg::VBK, vram_bank);
            host_->banks().copy_far(code, program.add_data({}, Region::romx, bytes),
                                    first_map + picture * second_map_offset, static_cast<int>(bytes.size()));
        }
    }
    store_high(code, reg::VBK, 0);
    if (!flips) return;
    store_high(code, hidden_, 1);
    store_high(code, hidden_tiles_, (vram_start + second_tiles_offset) >> 8);
    store_high(code, hidden_map_, (first_map + second_map_offset) >> 8);
}

std::vector<Transfer> WholeScreen::noted_transfers() const {
    std::vector<Transfer> transfers = layout_->map_transfers(0);
    transfers.insert(transfers.begin(), Transfer{.target = Target::band0});
    return transfers;
}

Value WholeScreen::note_of(Target target) const {
    int index = 0;
    for (const Transfer& transfer : noted_transfers()) index += transfer.target < target;
    return notes_ + index * note_size;
}

void WholeScreen::write_note(ViewWriter& writer, Transfer transfer) const {
    Code& code = writer.code();
    const Value source = writer.source_of(transfer);
    code.ld(HL, note_of(transfer.target));
    for (const Value byte : {sm83::high(source), sm83::low(source)}) {
        code.ld(A, byte);
        code.ld(at_HL_up, A);
    }
    code.ld(at_HL, transfer.blocks - 1);
    code.spend(transfer.blocks * block_cycles);
}

void WholeScreen::write_present(Code& code) const {
    if (layout_->swap() == Swap::flip) {
        toggle_high(code, reg::LCDC, lcdc::low_tiles | lcdc::second_map);
        toggle_high(code, hidden_, 1);
        toggle_high(code, hidden_tiles_, second_tiles_offset >> 8);
        toggle_high(code, hidden_map_, second_map_offset >> 8);
        return;
    }
    const auto pass_on = [&](int to) {
        code.ld(A, at_HL_up);
        code.ldh(at_high(to), A);
    };
    code.ld(HL, notes_);
    for (const Transfer& transfer : noted_transfers()) {
        const bool second_bank = transfer.target == Target::attributes;
        if (second_bank) store_high(code, reg::VBK, 1);
        pass_on(reg::HDMA1);
        pass_on(reg::HDMA2);
        write_dma_target(code, first_picture_address(transfer.target, transfer.first_block));
        pass_on(reg::HDMA5);
        if (second_bank) store_high(code, reg::VBK, 0);
    }
}

void WholeScreen::write_target(Code& code, Target target, int first_block, bool choose_bank) const {
    if (choose_bank && target == Target::band2) {
        code.ldh(A, at_high(hidden_));
        code.ldh(at_high(reg::VBK), A);
    } else if (choose_bank) {
        store_high(code, reg::VBK, target == Target::band1 || target == Target::attributes ? 1 : 0);
    }
    const int offset = first_block * block_size;
    if (target == Target::band2) {
        code.ld(A, first_picture_address(target, first_block) >> 8);
    } else {
        code.ldh(A, at_high(target >= Target::map ? hidden_map_ : hidden_tiles_));
        if (offset >> 8) code.add(offset >> 8);
    }
    code.ldh(at_high(reg::HDMA3), A);
    store_high(code, reg::HDMA4, offset & 255);
}

int WholeScreen::copyable_blocks(const Transfer& transfer) const {
    const int in_band2 = transfer.first_block + transfer.blocks - band2_first_block;
    const bool varies = transfer.target == Target::attributes && in_band2 > 0;
    return varies ? std::min({transfer.blocks, in_band2, 128 / block_size}) : transfer.blocks;
}

void WholeScreen::write_aim(ViewWriter& writer, Transfer transfer, bool again) const {
    Code& code = writer.code();
    write_target(code, transfer.target, transfer.first_block, !again);
    if (transfer.target != Target::attributes || transfer.first_block < band2_first_block) {
        return write_dma_source(code, writer.source_of(transfer));
    }
    // The second picture's attributes name the other bank. They lie 128 bytes on.
    Bytes both = transfer.data;
    both.resize(128);
    for (const std::uint8_t attribute : transfer.data) both.push_back(attribute | attribute_bank);
    store_high(code, reg::HDMA1, sm83::high(writer.embed(std::move(both), 256)));
    code.ldh(A, at_high(hidden_));
    code.rrca();
    code.ldh(at_high(reg::HDMA2), A);
}

int WholeScreen::write_burst(ViewWriter& writer, Transfer transfer, bool again) const {
    const int blocks = transfer.blocks;
    write_aim(writer, std::move(transfer), again);
    writer.code().ld(C, blocks - 1);
    const int aimed = writer.cycles();
    writer.code().call(burst_);
    return aimed;
}

}  // namespace lambent::gbc
