// What the CPU writes for the RSP. system/geometry.S turns orders into RDP commands.
#pragma once

#include "formats/model.h"
#include "system/geometry_constants.h"

namespace console {

// Commands that pass through as they are.
struct PlainOrder {
    static constexpr std::uint32_t most_words = 7;

    std::uint16_t kind;
    std::uint16_t bytes;
    std::uint64_t words[most_words];
};

// What a vertex's x, y, z and position_unit are multiplied by and summed, in 16.16. The sum counts in 65536ths.
struct ViewRow {
    std::int16_t wholes[4];
    std::uint16_t fractions[4];
};

// The camera, for the batches that follow. A vertex's nearness is 32 / depth.
struct ViewOrder {
    std::uint16_t kind;
    std::int32_t z_scale;       // 16.16; z is farthest_z + z_scale * nearness
    std::uint16_t texel_shift;  // how far right of a pixel's corner and below it its texel is taken, in 65536ths
    // Times the nearness, the first two give x in eighths of a pixel and y in quarters.
    alignas(16) ViewRow across;
    ViewRow below, depth;
};

// Triangles whose vertices all lie beyond the near plane and within the guard band. Each array is aligned to 8 bytes.
struct BatchOrder {
    std::uint16_t kind;
    std::uint16_t command_bytes;  // of each triangle's command
    std::int32_t w_scale;         // 16.16; w is w_scale * nearness, and must stay below 32768
    std::uint16_t command_start;  // that command's first halfword
    std::uint16_t vertex_count;
    std::uint16_t triangle_bytes;
    Address vertices;
    Address colors;  // 0, or an RGBA word for each vertex
    Address triangles;
};

union Order {
    PlainOrder plain;
    ViewOrder view;
    BatchOrder batch;
};
static_assert(sizeof(Order) == ORDER_BYTES);

constexpr float farthest_z = 32702;
constexpr std::uint32_t plain_triangle_bytes = 112, colored_triangle_bytes = 176;

}  // namespace console
