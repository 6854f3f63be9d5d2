#include "gbc/engines/palette/compact_kernel.h"

#include <algorithm>

#include "gbc/engines/shared/color/darkness.h"
#include "gbc/hosts/pacer.h"

namespace lambent::gbc {
namespace {

// Straight code for so many colours, which are those of eight views in all the palettes, fills about three banks.
constexpr int most_straight_entries = 256;
// Of one entry, in the export's own light.
constexpr int most_call_cycles = 700;
// And in the game's, with what goes on the calls.
constexpr int live_color_cycles = 1300, calling_cycles = 180;

}  // namespace

bool CompactKernel::suits(const Host& host, const LightTables& tables, std::span<const std::vector<ColorEntry>> views) {
    if (!host.controls || tables.has_environment() || tables.lights() != 1) return false;
    int entries = 0;
    for (int view = 0; view < std::ssize(views); ++view) {
        if (std::ranges::any_of(views[view], [](const ColorEntry& entry) { return entry.constant.has_value(); }))
            return false;
        if (host.placement->first_like(view) == view) entries += static_cast<int>(views[view].size());
    }
    return entries > most_straight_entries;
}

CompactKernel::CompactKernel(const Host& host, const ColorKernel& kernel, const LiveKernel& live)
    : host_(&host),
      kernel_(&kernel),
      live_(&live),
      live_countdown_(host.reserve_quick("lambent_live_countdown", 1)),
      begin_(define_begin()),
      highlight_(define_routine(*host.program, "lambent_highlight",
                                [&](Code& code) { kernel.write_highlight_from_registers(code); })),
      matte_(define_color(false)),
      glossy_(define_color(true)) {}

// The game may set a colour during a pause, so the choice of light is made once for a picture.
Routine CompactKernel::define_begin() const {
    return define_routine(*host_->program, "lambent_begin_colors", [&](Code& code) {
        live_->colors().write_ask(code);
        code.skip(if_zero, Runs::rarely, [&] {
            host_->write_pause(code);
            live_->colors().write_prepare(code);
            code.ld(A, 1);
        });
        live_countdown_.store(code);
    });
}

// Takes the value of N.L in L, the albedo in C, D and E, and the highlight in B.
Routine CompactKernel::define_live_color(bool shines) const {
    const int colors_each_step = std::max((*host_->allowed.step_cycles - Pacer::head_start / 2) / live_color_cycles, 1);
    const glm::vec3 full_albedo = kernel_->tables().albedo_of({});
    return define_routine(*host_->program, shines ? "lambent_live_glossy" : "lambent_live_matte", [&](Code& code) {
        code.dec(A);
        code.skip(if_not_zero, Runs::rarely, [&] {
            host_->write_pause(code);
            code.ld(A, colors_each_step);
        });
        live_countdown_.store(code);
        code.push(BC);
        code.push(DE);
        code.ld(A, L);
        live_->write_arrive(code);
        const auto multiply = [&](int channel, auto amount, auto albedo) {
            code.ld(A, albedo);
            if (const int darkness = darkness_of_share(full_albedo[channel])) code.add(darkness);
            add_up_to_255(code, amount);
            code.ld(amount, A);
        };
        code.pop(HL);
        multiply(1, D, H);
        multiply(2, E, L);
        code.pop(HL);
        multiply(0, C, L);
        if (shines) {
            code.ld(A, H);
            live_->write_add_highlight(code);
        }
        live_->colors().write_output(code);
        if (code.cycles() + highlight_.cycles + calling_cycles > live_color_cycles)
            throw std::logic_error("a colour takes longer than its step allows");
    });
}

// The same, but with the value in A. Leaves the colour in BC.
Routine CompactKernel::define_color(bool shines) const {
    const Routine live = define_live_color(shines);
    return define_routine(*host_->program, shines ? "lambent_glossy" : "lambent_matte", [&](Code& code) {
        code.ld(L, A);
        live_countdown_.load(code);
        code.or_(A);
        code.jp(if_not_zero, live.label);
        kernel_->write_color_from_registers(code, shines);
    });
}

void CompactKernel::write_entry(Code& code, const ColorEntry& entry, int index) const {
    if (entry.fixed) return code.ld(BC, *entry.fixed);
    if (entry.gloss >= 0) {
        kernel_->write_highlight_to_registers(code, entry);
        code.call(highlight_);
    }
    kernel_->write_load_index(code, entry, index, 0);
    code.ld(C, entry.albedo[0]);
    code.ld(DE, entry.albedo[1] << 8 | entry.albedo[2]);
    code.call(entry.gloss >= 0 ? glossy_ : matte_);
}

void CompactKernel::write_lighting(Code& walk, std::span<const ColorEntry> entries, const LiveKernel::Writer& point_sp,
                                   const LiveKernel::Writer& finish) const {
    Pacer pacer(*host_);
    kernel_->write_values(walk, entries, pacer);
    // Each bank that lights colours needs a copy of their tables, so those banks hold nothing else of a view's.
    Code code(walk.program(), Region::romx);
    host_->banks().jump_far(walk, code.here());
    pacer.add(walk.cycles());
    code.call(begin_);
    point_sp(code);
    for (int index = static_cast<int>(entries.size()) - 1; index >= 0; --index) {
        if (pacer.is_due(code, most_call_cycles)) {
            live_countdown_.load(code);
            code.or_(A);
            code.skip(if_not_zero, Runs::usually, [&] { pacer.offer(code, most_call_cycles); });
        }
        write_entry(code, entries[index], index);
        code.push(BC);
    }
    finish(code);
    walk.spend(code.cycles());
}

}  // namespace lambent::gbc
