#include "relight/skinning.h"

#include <algorithm>

#include "formats/claim_lines.h"
#include "formats/lanes.h"
#include "formats/words.h"

namespace console {
namespace {

void mix(const Blend& blend, const BoneMatrix* bones, BoneMatrix& mixed) {
    const BoneMatrix& first = bones[blend.bones[0]];
    int sums[12];
#pragma GCC unroll 12
    for (int i = 0; i < 12; ++i) sums[i] = first.rows[i >> 2][i & 3] * blend.weights[0];
    for (int k = 1; k < 4 && blend.weights[k]; ++k) {
        const BoneMatrix& other = bones[blend.bones[k]];
#pragma GCC unroll 12
        for (int i = 0; i < 12; ++i) sums[i] += other.rows[i >> 2][i & 3] * blend.weights[k];
    }
#pragma GCC unroll 12
    for (int i = 0; i < 12; ++i) mixed.rows[i >> 2][i & 3] = static_cast<std::int16_t>(sums[i] >> weight_unit_log2);
}

constexpr int lane_unit_log2 = 10;

void prepare_for_entries(const BoneMatrix& mixed, EntryMatrix& matrix) {
    // Both fall a little short, so that rounding cannot carry a result out of its range.
    constexpr float turn_unit = 0.995F * (1 << lane_unit_log2);
    constexpr int position_share = 61;  // in 64ths
    // A mix of two turns is shorter than either, which would darken the joints.
    const auto column = [&](int i) {
        return Vector{1.F * mixed.rows[0][i], 1.F * mixed.rows[1][i], 1.F * mixed.rows[2][i]};
    };
    const auto unit = [](Vector v) { return 1 / (length(v) + 1) * v; };
    const Vector x = unit(column(0)), y = unit(column(1) - dot(column(1), x) * x);
    const Vector columns[] = {x, y, {x.y * y.z - x.z * y.y, x.z * y.x - x.x * y.z, x.x * y.y - x.y * y.x}};
    for (int i = 0; i < 3; ++i) {
        const Vector v = turn_unit * columns[i];
        matrix.turn[i] = lanes(static_cast<int>(v.x), static_cast<int>(v.y), static_cast<int>(v.z));
    }
    for (int i = 0; i < 4; ++i) {
        const auto lane = [&](int row) {
            return mixed.rows[row][i] * position_share >> (6 + matrix_unit_log2 - lane_unit_log2);
        };
        matrix.move[i] = lanes(lane(0), lane(1), lane(2));
    }
}

}  // namespace

void place_bones(const Skeleton& skeleton, float moment) {
    BoneMatrix* bones = at<BoneMatrix>(skeleton.matrices);
    if (moment < 0) {
        std::fill_n(bones, skeleton.bone_count, BoneMatrix{{{matrix_unit}, {0, matrix_unit}, {0, 0, matrix_unit}}});
        return;
    }
    const auto spans = static_cast<std::int32_t>(skeleton.key_count - 1);
    const auto place =
        static_cast<std::int32_t>(256 * static_cast<float>(spans) * lesser(moment / skeleton.seconds, 1));
    const std::int32_t key = std::min(place >> 8, spans - 1), share = place - 256 * key;
    const BoneMatrix *before = at<BoneMatrix>(skeleton.keys) + key * skeleton.bone_count,
                     *after = before + skeleton.bone_count;
    for (std::uint32_t bone = 0; bone < skeleton.bone_count; ++bone) {
        for (int i = 0; i < 12; ++i) {
            const int from = before[bone].rows[i >> 2][i & 3], to = after[bone].rows[i >> 2][i & 3];
            bones[bone].rows[i >> 2][i & 3] = static_cast<std::int16_t>(from + ((to - from) * share >> 8));
        }
    }
}

Skinning::Skinning(const Skeleton& skeleton)
    : skeleton_(skeleton), blends_(at<BoneMatrix>(skeleton.matrices) + skeleton.bone_count) {
    const BoneMatrix* bones = at<BoneMatrix>(skeleton.matrices);
    for (std::uint32_t i = 0; i < skeleton.blend_count; ++i) {
        mix(at<Blend>(skeleton.blends)[i], bones, blends_[i]);
        if (i < skeleton.entry_blend_count)
            prepare_for_entries(blends_[i], at<EntryMatrix>(skeleton.entry_matrices)[i]);
    }
}

void Skinning::move_entries(std::span<const lambent_block> at_rest, lambent_block* moved) const {
    using Halfword [[gnu::may_alias]] = std::uint16_t;
    const std::uint16_t* numbers = at<std::uint16_t>(skeleton_.entry_blends);
    const EntryMatrix* matrices = at<EntryMatrix>(skeleton_.entry_matrices);
    for (const lambent_block& block : at_rest) {
        // The console keeps the first of a word's two normals in its first half.
        const auto* normals = reinterpret_cast<const Halfword*>(block.normal);
        auto* turned = reinterpret_cast<Halfword*>(moved->normal);
        claim_lines(moved->normal, sizeof moved->normal);
        claim_lines(moved->position, sizeof moved->position);
        for (int i = 0; i < 16; ++i) {
            const EntryMatrix& m = matrices[*numbers++];
            // The offsets keep every lane positive.
            const std::uint64_t normal = m.turn[0] * (normals[i] - 256) + m.turn[1] * (normals[16 + i] - 256) +
                                         m.turn[2] * (normals[32 + i] - 256) +
                                         (lanes(513, 513, 513) << (lane_unit_log2 - 1));
            const std::uint64_t place = m.move[0] * block.position[0][i] + m.move[1] * block.position[1][i] +
                                        m.move[2] * block.position[2][i] + 128 * m.move[3] +
                                        (lanes(256, 256, 256) << lane_unit_log2);
#pragma GCC unroll 3
            for (int c = 0; c < 3; ++c) {
                turned[16 * c + i] = normal >> (c * lane_bits + lane_unit_log2) & 511;
                moved->position[c][i] = static_cast<std::int8_t>(place >> (c * lane_bits + lane_unit_log2));
            }
        }
        ++moved;
    }
}

void Skinning::move_vertices(std::span<const Vertex> at_rest, std::uint32_t first, Vertex* moved) const {
    const std::uint16_t* numbers = at<std::uint16_t>(skeleton_.vertex_blends) + first;
    for (const Vertex v : at_rest) {
        const BoneMatrix& blend = blends_[*numbers++];
        const auto coordinate = [&](int c) {
            return moved_coordinate(blend, c, v.x, v.y, v.z, static_cast<int>(position_unit));
        };
        *moved++ = {coordinate(0), coordinate(1), coordinate(2), v.s, v.t};
    }
}

}  // namespace console
