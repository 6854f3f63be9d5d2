// What the RSP's work costs, in its cycles, as ares counts them. The default budgets and the frame model both use this.
#pragma once

namespace lambent::n64 {

constexpr double rsp_cycles_a_second = 62.5e6;

// For shading 16 entries, with their transfers.
constexpr double rsp_cycles_a_block(bool has_highlight, bool has_shadows, int lamps) {
    const double full = has_highlight ? 548 + 323 * lamps : 315 + 145 * lamps;
    return (has_highlight || lamps > 0 ? full : 165) + (has_shadows ? 26 : 0);
}

constexpr double rsp_cycles_a_job = 100;

struct GeometryCounts {
    double orders = 0, batches = 0, vertices = 0, triangles = 0;
    double drawn = 0;  // those of the triangles that face the camera, on the screen
    bool has_colors = false;
};

constexpr double rsp_geometry_cycles(const GeometryCounts& counts) {
    return 38 * counts.orders + 175 * counts.batches + (counts.has_colors ? 23.5 : 21) * counts.vertices +
           27.6 * counts.triangles + 148 * counts.drawn;
}

}  // namespace lambent::n64
