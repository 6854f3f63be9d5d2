#include "gbc/engines/hicolor/slices.h"

#include <algorithm>
#include <numeric>

#include "gbc/hosts/screen.h"

namespace lambent::gbc {
namespace {

constexpr int table_size = 2 * Slicer::most_entries;

struct Cost {
    int cycles, bytes;
};

// Measures code by writing it where it does no harm.
class Meter {
public:
    Cost operator()(auto write) {
        const Cost before{code_.cycles(), code_.size()};
        write(code_);
        return {code_.cycles() - before.cycles, code_.size() - before.bytes};
    }

private:
    Program program_;
    Code code_{program_, Region::rom0};
};

}  // namespace

Slicer::Slicer(const Host& host, const ColorKernel& kernel) : host_(&host), kernel_(&kernel) {
    Program& program = *host.program;
    tables_ = program.reserve("lambent_color_tables", Region::wram, 2 * table_size, 2 * table_size);
    shown_page_ = program.reserve("lambent_shown_page", Region::hram, 1);
    hidden_page_ = program.reserve("lambent_hidden_page", Region::hram, 1);
    stream_bank_ = program.reserve("lambent_stream_bank", Region::hram, 1);
    caller_bank_ = program.reserve("lambent_lines_bank", Region::hram, 1);
    steps_ = program.reserve("lambent_light_steps", Region::wram, 6 * kernel.tables().lights());
    saved_sp_ = program.reserve("lambent_frame_sp", Region::wram, 2);
    stack_top_ = program.reserve("lambent_slice_stack", Region::wram, 2) + 2;
}

void Slicer::write_start(Code& code, Color15 background) const {
    code.ld(HL, tables_);
    code.repeat(B, Slicer::most_entries, [&] {
        for (int i = 0; i < 4; ++i) {
            code.ld(A, background >> 8 * (i % 2) & 255);
            code.ld(at_HL_up, A);
        }
    });
    store_high(code, hidden_page_, sm83::high(tables_));
}

void Slicer::write_swap_tables(Code& code) const {
    code.ldh(A, at_high(hidden_page_));
    code.ldh(at_high(shown_page_), A);
    code.xor_(table_size >> 8);
    code.ldh(at_high(hidden_page_), A);
}

void Slicer::write_select_table(Code& code) const {
    code.ldh(A, at_high(shown_page_));
    code.ld(H, A);
    code.ld(C, reg::BCPD & 255);
}

void Slicer::write_note_stream_bank(Code& code, Label source) const {
    store_high(code, stream_bank_, sm83::bank(source));
}

void Slicer::write_note_own_bank(Code& code, Label caller) const { store_high(code, caller_bank_, sm83::bank(caller)); }

void Slicer::write_stream_at_once(Code& code, int blocks) const {
    code.ldh(A, at_high(stream_bank_));
    code.ld(at(rom_bank_select), A);
    write_dma_start(code, blocks);
}

void Slicer::write_enter(Code& code) const {
    code.ld(at(saved_sp_), SP);
    code.ld(SP, stack_top_);
    kernel_->write_prepare(code);
    for (int light = 0; light < kernel_->tables().lights(); ++light) {
        kernel_->write_steps(code, light);
        code.ld(SP, steps_of(light + 1));
        code.push(BC);
        code.push(DE);
        code.push(HL);
        code.ld(SP, stack_top_);
    }
}

void Slicer::write_leave(Code& code) const { restore_sp(code, saved_sp_); }

void Slicer::write_walk(Code& code, const Plan::Walk& walk, std::span<const ColorEntry> entries) const {
    code.ld(SP, steps_of(walk.light));
    code.pop(HL);
    code.pop(DE);
    code.pop(BC);
    kernel_->write_walk(code, walk.light, entries, walk.entries);
}

void Slicer::write_output_pointer(Code& code, int slot) const {
    const int end = 2 * slot + 2;
    code.ldh(A, at_high(hidden_page_));
    for (int page = 0; page < end >> 8; ++page) code.inc(A);
    code.ld(H, A);
    code.ld(L, end & 255);
    code.ld(SP, HL);
}

void Slicer::write_tail(Code& code, const Gap& gap, bool moved_sp) const {
    if (moved_sp) code.ld(SP, stack_top_ + -2);
    write_select_table(code);
    if (gap.wait_for) {
        code.loop(1, if_not_zero, [&] {
            code.ldh(A, at_high(reg::LY));
            code.cp(*gap.wait_for);
        });
    }
    store_high(code, reg::IF, 0);
    if (gap.blocks == 0) return code.ret();
    code.ld(D, H);
    code.ld(H, rom_bank_select >> 8);
    code.ldh(A, at_high(stream_bank_));
    code.ld(at_HL, A);
    code.ldh(A, at_high(caller_bank_));
    code.ld(B, A);
    code.ld(A, gap.blocks - 1);
}

// The DMA goes on from where the last copy stopped.
void Slicer::write_copy_in_hblank(Code& code) const {
    code.halt();
    code.ldh(at_high(reg::HDMA5), A);
    code.ld(at_HL, B);
    code.ld(H, D);
    code.ret();
}

std::optional<Slicer::Plan> Slicer::plan(std::span<const ColorEntry> entries, std::span<const Gap> gaps,
                                         int most_bytes) const {
    Meter meter;
    const int count = static_cast<int>(entries.size());
    const std::vector<int> tour = ColorKernel::tour(entries);
    const int walk_steps = count * kernel_->tables().lights();
    const auto walk_cost = [&](std::vector<int> part) {
        return meter([&](Code& code) { write_walk(code, {0, std::move(part)}, entries); });
    };

    // Dearest first, so that the cheap ones are left for filling what remains of each gap.
    std::vector<std::pair<Cost, int>> waiting;
    waiting.reserve(entries.size());
    for (int i = 0; i < count; ++i) {
        waiting.emplace_back(meter([&](Code& code) {
                                 ColorKernel::Pages unknown;
                                 kernel_->write_entry(code, entries[i], i, unknown);
                                 code.push(BC);
                             }),
                             i);
    }
    std::ranges::stable_sort(waiting, std::greater{}, [](const auto& entry) { return entry.first.cycles; });

    Plan plan{.slots = std::vector<int>(count)};
    int walked = 0;
    int bytes = 0;
    for (const Gap& gap : gaps) {
        Plan::Slice& slice = plan.slices.emplace_back();
        if (gap.blocks > 0) bytes += meter([&](Code& code) { write_copy_in_hblank(code); }).bytes;
        int left = gap.cycles - sm83::call_cycles;
        const auto take = [&](Cost cost) {
            if (cost.cycles > left) return false;
            left -= cost.cycles;
            bytes += cost.bytes;
            return true;
        };
        if (!take(meter([&](Code& code) { write_tail(code, gap, true); }))) return std::nullopt;
        for (; walked < walk_steps; ++walked) {
            const int light = walked / count, entry = tour[walked % count];
            const bool goes_on = !slice.walks.empty() && slice.walks.back().light == light;
            Cost cost = walk_cost({entry});
            if (goes_on) {
                const int last = slice.walks.back().entries.back();
                const Cost one = walk_cost({last}), two = walk_cost({last, entry});
                cost = {two.cycles - one.cycles, two.bytes - one.bytes};
            }
            if (!take(cost)) break;
            if (!goes_on) slice.walks.push_back({light});
            slice.walks.back().entries.push_back(entry);
        }
        if (walked < walk_steps || waiting.empty()) continue;
        if (!take(meter([&](Code& code) { write_output_pointer(code, static_cast<int>(waiting.size()) - 1); })))
            continue;
        for (auto next = waiting.begin(); next != waiting.end();) {
            if (!take(next->first)) {
                ++next;
                continue;
            }
            slice.entries.push_back(next->second);
            plan.slots[next->second] = static_cast<int>(waiting.size()) - 1;
            next = waiting.erase(next);
        }
    }
    return waiting.empty() && bytes <= most_bytes ? std::optional(plan) : std::nullopt;
}

std::vector<Routine> Slicer::write_slices(const Plan& plan, std::span<const ColorEntry> entries,
                                          std::span<const Gap> gaps) const {
    std::vector<Routine> routines;
    for (std::size_t i = 0; i < gaps.size(); ++i) {
        const Plan::Slice& slice = plan.slices[i];
        Code code(*host_->program, Region::rom0);
        const Label start = code.here("lambent_slice_" + std::to_string(i));
        for (const Plan::Walk& walk : slice.walks) write_walk(code, walk, entries);
        if (!slice.entries.empty()) write_output_pointer(code, plan.slots[slice.entries[0]]);
        ColorKernel::Pages pages;
        for (const int entry : slice.entries) {
            kernel_->write_entry(code, entries[entry], entry, pages);
            code.push(BC);
        }
        write_tail(code, gaps[i], !slice.walks.empty() || !slice.entries.empty());
        routines.push_back({start, code.cycles()});
        if (gaps[i].blocks > 0) write_copy_in_hblank(code);
    }
    return routines;
}

}  // namespace lambent::gbc
