#include "n64/animation/skeleton_tables.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "base/error.h"
#include "base/pose.h"
#include "n64/animation/motion.h"

namespace lambent::n64 {
namespace {

constexpr int weight_unit = 1 << console::weight_unit_log2;
// Finer weights bend more smoothly, and each different mix of bones costs the CPU a matrix in every frame.
constexpr int entry_steps = 8, vertex_steps = weight_unit;

// A third bone hardly turns a normal, and would multiply the blends.
Influence heaviest_two(Influence influence) {
    const float sum = influence.weights.x + influence.weights.y;
    influence.weights =
        sum > 0 ? glm::vec4(influence.weights.x, influence.weights.y, 0, 0) / sum : glm::vec4(1, 0, 0, 0);
    return influence;
}

console::BoneMatrix to_bone_matrix(const glm::mat4& bone, const std::string& animation) {
    constexpr float unit = console::matrix_unit;
    console::BoneMatrix matrix{};
    for (int i = 0; i < 12; ++i) {
        const float value = std::round(unit * bone[i % 4][i / 4]);
        if (!(std::abs(value) <= INT16_MAX)) {
            throw Error(
                fmt::format(
                    "the animation '{}' enlarges a part too much from its size at rest; the limit is about eight times",
                    animation),
                "make that part larger at rest");
        }
        matrix.rows[i / 4][i % 4] = static_cast<std::int16_t>(value);
    }
    return matrix;
}

}  // namespace

SkeletonBuilder::SkeletonBuilder(const Motion& motion, const Object& object) : motion_(motion) {
    for (const std::vector<glm::mat4>& key : motion.keys) {
        for (const glm::mat4& bone : key) tables_.keys.push_back(to_bone_matrix(bone, motion.name));
    }
    for (const Page& page : object.pages) {
        const std::size_t end = tables_.entry_blends.size() + object.page_entries;
        for (const Entry& entry : page.texture.entries)
            tables_.entry_blends.push_back(blend_number(heaviest_two(entry.influence), entry_steps));
        tables_.entry_blends.resize(end);
    }
    tables_.rig = motion.rig;
    tables_.fields = {.seconds = motion.seconds,
                      .key_count = static_cast<std::uint32_t>(motion.keys.size()),
                      .bone_count = static_cast<std::uint32_t>(motion.keys[0].size()),
                      .entry_blend_count = static_cast<std::uint32_t>(tables_.blends.size())};
}

std::uint16_t SkeletonBuilder::blend_number(const Influence& influence, int steps) {
    console::Blend blend{{static_cast<std::uint8_t>(influence.bones[0])}, {weight_unit}};
    for (int k = 1; k < 4; ++k) {
        blend.weights[k] = static_cast<std::uint8_t>(std::lround(influence.weights[k] * static_cast<float>(steps)) *
                                                     weight_unit / steps);
        blend.bones[k] = static_cast<std::uint8_t>(blend.weights[k] > 0 ? influence.bones[k] : 0);
        blend.weights[0] -= blend.weights[k];
    }
    const auto [found, is_new] = numbers_.emplace(std::bit_cast<std::uint64_t>(blend), tables_.blends.size());
    if (is_new) tables_.blends.push_back(blend);
    return found->second;
}

std::vector<BatchTables> SkeletonBuilder::make_batches_of(const Page& page) {
    // For the rounding of weights, and for what happens between keys.
    constexpr float margin = 0.03F;
    std::vector<unsigned> blends;
    blends.reserve(page.influences.size());
    for (const Influence& influence : page.influences) blends.push_back(blend_number(influence, vertex_steps));
    std::vector<BatchTables> batches = make_batches(page.triangles, blends);
    for (BatchTables& batch : batches) {
        Bounds bounds;
        for (const std::size_t corner : batch.corners) {
            tables_.vertex_blends.push_back(static_cast<std::uint16_t>(blends[corner]));
            const glm::vec4 place(page.triangles[corner / 3][corner % 3].position, 1);
            bounds.add(glm::vec3(place));
            for (const std::vector<glm::mat4>& key : motion_.keys)
                bounds.add(glm::vec3(blended(key, page.influences[corner]) * place));
        }
        batch.fields.centre = to_console(bounds.centre());
        batch.fields.radius = 0.5F * glm::length(bounds.size()) + margin;
        batch.fields.axis = {};  // it may come to face any way
    }
    return batches;
}

SkeletonTables SkeletonBuilder::finish() {
    tables_.fields.blend_count = tables_.blends.size();
    return std::move(tables_);
}

}  // namespace lambent::n64
