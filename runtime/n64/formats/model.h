// The viewer's data, as the compiler lays it out at data_address. The model lies within 1 of the origin.
// A struct is all 32-bit words unless it says otherwise, and each array is aligned to 16 bytes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "formats/memory_map.h"
#include "formats/vector.h"

namespace console {

using Address = std::uint32_t;

constexpr int page_width = 64;
constexpr int page_height = 32;
constexpr int batch_vertices = 64;
constexpr int batch_triangles = 124;
constexpr float position_unit = 16384;
constexpr float texel_unit = 32;

// All that the controls change. Angles are in radians, as direction_from takes them.
struct Pose {
    Vector focus;  // what the camera looks at
    float distance = 0;
    float camera_azimuth = 0;  // of the camera, seen from its focus
    float camera_elevation = 0;
    float turn = 0;  // of the model, about the y axis
    float light_azimuth = 0;
    float light_elevation = 0;
    float lamp_angle = 0;
    float moment = 0;  // seconds into the animation; below 0, the model is at rest
};

// Halfwords.
struct Vertex {
    std::int16_t x, y, z;
    std::int16_t s, t;  // whole texels are the centres of texels
};

// Bytes.
struct Triangle {
    std::uint8_t a, b, c;  // anticlockwise indices into a batch's vertices
};

// Triangles that share a texture and a palette.
struct Batch {
    Vector centre;
    float radius;
    // Every triangle faces away if dot(centre - eye, axis) >= cutoff * length(centre - eye) + radius.
    Vector axis;
    float cutoff;
    Address texture;
    std::uint32_t palette;  // of an object, in blocks of 16 entries
    Address vertices;
    std::uint32_t vertex_count;
    Address triangles;
    std::uint32_t triangle_count;
};

// False only if every triangle faces away from the point.
inline bool batch_faces(const Batch& batch, Vector point) {
    const Vector offset = batch.centre - point;
    const float behind = dot(offset, batch.axis) - batch.radius;
    return behind < 0 || behind * behind < batch.cutoff * batch.cutoff * dot(offset, offset);
}

// A point light that goes round a level circle.
struct Lamp {
    Vector centre;
    float radius;
    float start_angle;
    Vector color;
    float range;
};

// The viewer's account of the frame that it last finished, for debuggers, tests and benchmarks.
struct Status {
    std::uint32_t frames;
    std::uint32_t cpu_ticks;                             // spent on the frame, not counting waits
    std::uint32_t palette_ticks;                         // the part of that spent preparing the palettes' lighting
    std::uint32_t bytes_touched;                         // of tables read and of memory written, roughly
    std::uint32_t orders, batches, vertices, triangles;  // given to the RSP
};

// Memory for one frame, of which three are under way at once.
struct Workspace {
    Address orders;
    Address jobs;
    Address palettes;
    Address blocks;   // of an object, as they stand in this frame
    Address scratch;  // for vertex colours, and for what clipping makes
};

struct Header {
    Pose pose;
    Status status;
    std::uint32_t signature[2] = {0x4C616D62, 0x656E7431};  // "Lambent1"
    float seconds_a_frame = 0;                              // for filming; at 0, motion follows the clock
    std::uint32_t fields_a_frame = 2;                       // the fewest
    std::uint32_t antialiases = 1;
    std::uint32_t plays = 1;     // its animation
    float focal_length;          // in pixels
    std::uint32_t background;    // RGBA5551; 0 where a sky covers it
    std::uint32_t page_entries;  // 16 for pages of 4 bits a texel; more for pages of 8
    Address blocks;
    std::uint32_t palette_blocks;  // in a workspace
    Address runs;                  // of lambent_run
    std::uint32_t run_count;
    Address batches;
    std::uint32_t batch_count;
    Address lamps;
    std::uint32_t lamp_count;
    std::uint32_t order_capacity, scratch_bytes, command_bytes;
    Workspace workspaces[frame_buffers];
    Address depth_buffer;
    Address commands;
    Vector sun_color, ambient;  // of an object
    Address skeleton;           // of formats/skeleton.h; 0 for what does not move
    Address scenery;            // of formats/scenery.h; 0 for an object
};

constexpr Address frame_count_address = data_address + offsetof(Header, status.frames);

}  // namespace console
