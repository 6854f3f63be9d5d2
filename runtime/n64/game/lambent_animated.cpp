// Poses an animated object by a game's skeleton, with the viewer's own skinning.
#include "formats/words.h"
#include "lambent_frame.h"
#include "relight/skinning.h"

namespace console {
namespace {

static_assert(sizeof(Blend) == sizeof *lambent_skeleton::blends);

BoneMatrix bone_matrix(const lambent_bone& bone, lambent_joints joints, int position_unit_of_joints) {
    if (!joints.matrices) return {{{matrix_unit}, {0, matrix_unit}, {0, 0, matrix_unit}}};
    const float* joint = at<const float>(address_of(joints.matrices) + bone.joint * joints.stride);
    const float shift_unit = 1 / static_cast<float>(position_unit_of_joints);
    BoneMatrix matrix;
    for (int row = 0; row < 3; ++row) {
        const float across[3] = {joint[row], joint[4 + row], joint[8 + row]};
        for (int i = 0; i < 4; ++i) {
            const float value =
                lambent_dot_product(across, bone.to_joint[i]) + (i == 3 ? shift_unit * joint[12 + row] : 0);
            matrix.rows[row][i] = static_cast<std::int16_t>(limited(matrix_unit * value, -32767, 32767));
        }
    }
    return matrix;
}

void pose_object(const lambent_asset* asset, lambent_joints joints, lambent_block* blocks) {
    const lambent_skeleton& own = *asset->skeleton;
    for (std::uint32_t i = 0; i < own.bone_count; ++i)
        static_cast<BoneMatrix*>(own.matrices)[i] = bone_matrix(own.bones[i], joints, asset->position_unit);
    const Skeleton skeleton{.bone_count = own.bone_count,
                            .blends = address_of(own.blends),
                            .blend_count = own.blend_count,
                            .entry_blend_count = own.entry_blend_count,
                            .entry_blends = address_of(own.entry_blends),
                            .matrices = address_of(own.matrices),
                            .entry_matrices = address_of(own.entry_matrices)};
    Skinning(skeleton).move_entries({asset->blocks, asset->palette_blocks}, blocks);
}

void move_points(const lambent_asset* asset, const lambent_point* at_rest, lambent_point* moved, std::uint32_t count) {
    const BoneMatrix* blends = static_cast<BoneMatrix*>(asset->skeleton->matrices) + asset->skeleton->bone_count;
    for (const lambent_point point : std::span(at_rest, count)) {
        const auto coordinate = [&](int axis) {
            return moved_coordinate(blends[point.blend], axis, point.position[0], point.position[1], point.position[2],
                                    asset->position_unit);
        };
        *moved++ = {{coordinate(0), coordinate(1), coordinate(2)}, 0};
    }
}

void light_animated(const lambent_asset* asset, const lambent_view* view, const lambent_lights* lights,
                    lambent_frame* frame) {
    lambent_object_kind.light(asset, view, lights, frame);
}

}  // namespace
}  // namespace console

const lambent_kind lambent_animated_kind = {
    .light = console::light_animated, .pose = console::pose_object, .move_points = console::move_points};
