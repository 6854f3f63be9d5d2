#include "gbc/engines/shared/color/live_kernel.h"

#include "gbc/engines/shared/color/darkness.h"

namespace lambent::gbc {

LiveKernel::LiveKernel(const Host& host, const ColorKernel& kernel) : host_(&host), kernel_(&kernel) {
    if (!host.controls) return;
    const Presets& presets = kernel.tables().presets();
    colors_.emplace(host, OwnLight::of(presets));
    if (kernel.tables().has_environment()) return;
    diffuse_ = add_page(*host.program, "lambent_live_diffuse", [&](int value) {
        return darkness_of_share(diffuse_term(cosine_of_value(static_cast<float>(value)), presets[0].toon_bands));
    });
    arrive_ = define_routine(*host.program, "lambent_live_value", [&](Code& code) {
        code.ld(L, A);
        code.ld(H, sm83::high(diffuse_));
        code.ld(C, at_HL);
        code.ld(D, C);
        code.ld(E, C);
        colors_->write_arrive(code);
    });
}

void LiveKernel::write_lighting(Code& code, std::span<const ColorEntry> entries, const Writer& point_sp,
                                const Writer& finish) const {
    Pacer pacer(*host_);
    kernel_->write_values(code, entries, pacer);
    if (colors_) {
        Code live(code.program(), Region::romx);
        colors_->write_ask(code);
        code.skip(if_zero, Runs::rarely, [&] { host_->banks().jump_far(code, live.here()); });
        host_->write_pause(live);
        Pacer live_pacer(*host_);
        colors_->write_prepare(live);
        point_sp(live);
        for (int index = static_cast<int>(entries.size()) - 1; index >= 0; --index) {
            Program scratch;
            Code trial(scratch, Region::romx);
            write_entry(trial, entries[index], index);
            live_pacer.offer(live, trial.cycles());
            write_entry(live, entries[index], index);
            live.push(BC);
        }
        finish(live);
    }
    point_sp(code);
    kernel_->write_colors(code, entries, pacer);
    finish(code);
}

void LiveKernel::write_add_highlight(Code& code) const {
    code.sub(darkness_of_share(1 / LightTables::brightest));
    code.skip(if_no_carry, Runs::usually, [&] { code.xor_(A); });
    code.ld(B, A);
    colors_->write_highlight(code);
}

void LiveKernel::write_entry(Code& code, const ColorEntry& entry, int index) const {
    if (entry.fixed) return code.ld(BC, *entry.fixed);
    const LightTables& tables = kernel_->tables();
    if (tables.has_environment()) {
        kernel_->write_first_light(code, entry, index);
        for_each_channel([&](int /*channel*/, auto share) {
            code.ld(A, share);
            code.sub(LiveColors::environment_excess);
            code.ld(share, A);
        });
        colors_->write_arrive(code);
    } else {
        kernel_->write_load_index(code, entry, index, 0);
        write_arrive(code);
    }
    if (tables.lights() > 1) {
        kernel_->write_load_index(code, entry, index, 1);
        code.ld(L, A);
        code.ld(H, sm83::high(diffuse_));
        code.ld(B, at_HL);
        colors_->write_add_light(code, tables.presets()[0].lights[1].color);
    }
    colors_->write_multiply(code, tables.albedo_of(entry));
    if (entry.gloss >= 0) {
        kernel_->write_highlight(code, entry);
        write_add_highlight(code);
    }
    if (entry.constant) {
        code.ld(B, 0);
        colors_->write_add_light(code, tables.constant_of(entry));
    }
    colors_->write_output(code);
}

}  // namespace lambent::gbc
