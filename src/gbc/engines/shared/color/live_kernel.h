#pragma once

#include "gbc/engines/shared/color/color_kernel.h"
#include "gbc/engines/shared/color/live_colors.h"

namespace lambent::gbc {

// Lights a kernel's entries for a host whose game may set the light's colours.
class LiveKernel {
public:
    // The host and the kernel must outlive this.
    LiveKernel(const Host& host, const ColorKernel& kernel);

    // Like ColorKernel::write_lighting, and then `finish`, which must leave the code. If the host has controls, the
    // other way of lighting gets a section of its own, so the two functions are called for each.
    using Writer = std::function<void(Code&)>;
    void write_lighting(Code& code, std::span<const ColorEntry> entries, const Writer& point_sp,
                        const Writer& finish) const;

    // These need a host that has controls. See LiveColors.
    const LiveColors& colors() const { return *colors_; }
    // From the value of N.L in A.
    void write_arrive(Code& code) const { code.call(arrive_); }
    // From the darkness in A, as ColorKernel finds it.
    void write_add_highlight(Code& code) const;

private:
    void write_entry(Code& code, const ColorEntry& entry, int index) const;

    const Host* host_;
    const ColorKernel* kernel_;
    std::optional<LiveColors> colors_;
    Label diffuse_;
    Routine arrive_;
};

}  // namespace lambent::gbc
