#include <algorithm>
#include <array>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>

#include "castle/castle.h"
#include "models/gltf_writer.h"

namespace lambent::example {
namespace {

constexpr float one_turn = glm::two_pi<float>();

// The right side's bones are the left's plus 1.
enum Limb {
    hips,
    chest,
    head,
    thigh,
    shin = thigh + 2,
    arm = shin + 2,
    forearm = arm + 2,
    lantern = forearm + 2,
    flame,
    limb_count
};

struct LimbAtRest {
    const char* name;
    int parent;
    glm::vec3 place;  // in metres
};

constexpr float leg_x = 0.13F, arm_x = 0.37F;
constexpr std::array<LimbAtRest, limb_count> limbs{{{"hips", -1, {0, 0.9F, 0}},
                                                    {"chest", hips, {0, 1.05F, 0}},
                                                    {"head", chest, {0, 1.45F, 0}},
                                                    {"thigh.L", hips, {leg_x, 0.85F, 0}},
                                                    {"thigh.R", hips, {-leg_x, 0.85F, 0}},
                                                    {"shin.L", thigh, {leg_x, 0.45F, 0}},
                                                    {"shin.R", thigh + 1, {-leg_x, 0.45F, 0}},
                                                    {"arm.L", chest, {arm_x, 1.33F, 0}},
                                                    {"arm.R", chest, {-arm_x, 1.33F, 0}},
                                                    {"forearm.L", arm, {arm_x, 1.07F, 0}},
                                                    {"forearm.R", arm + 1, {-arm_x, 1.07F, 0}},
                                                    {"lantern", forearm + 1, {-arm_x, 0.78F, 0}},
                                                    {"flame", lantern, {-arm_x, 0.5F, 0}}}};

// A part follows one bone above a height, and passes to another below it.
struct Binding {
    int upper, lower = upper;
    float height = 0, softness = 0.1F;
};

// A profile of (radius, height) from the top down, turned about an upright axis and flattened from front to back.
Shape turned(glm::vec3 foot, const std::vector<glm::vec2>& outline, float depth, glm::ivec2 steps = {24, 24},
             const std::function<float(float u, float v)>& relief = {}) {
    std::vector<glm::vec3> profile;
    profile.reserve(outline.size());
    for (const glm::vec2 point : outline) profile.emplace_back(point, 0);
    return sheet(steps.x, steps.y, [&](float u, float v) {
        const glm::vec3 at = along(profile, v);
        const float radius = at.x * (1 + (relief ? relief(u, v) : 0));
        return foot + glm::vec3(-radius * std::sin(one_turn * u), at.y, -depth * radius * std::cos(one_turn * u));
    });
}

// From 0, in a seam, to 1, once for each unit.
float padding(float place) { return std::abs(std::sin(0.5F * one_turn * place)); }

class WatchmanBuilder {
public:
    Bytes build() {
        add_limbs();
        add_body();
        add_head();
        for (const int side : {0, 1}) add_arm_and_leg(side);
        add_lantern();
        add_animation("Walk", 1, 1);
        add_animation("Stand", 2, 0);
        return gltf_.glb();
    }

private:
    static glm::vec3 offset_of(const LimbAtRest& limb) {
        return limb.place - (limb.parent < 0 ? glm::vec3(0) : limbs[limb.parent].place);
    }

    void add_limbs() {
        std::vector<int> nodes;
        std::vector<glm::mat4> from_mesh;
        for (const LimbAtRest& limb : limbs) {
            const glm::vec3 offset = offset_of(limb);
            nodes.push_back(
                gltf_.append("nodes", {{"name", limb.name}, {"translation", {offset.x, offset.y, offset.z}}}));
            (limb.parent < 0 ? gltf_.json["scenes"][0]["nodes"] : gltf_.json["nodes"][limb.parent]["children"])
                .push_back(nodes.back());
            from_mesh.push_back(glm::translate(glm::mat4(1), -limb.place));
        }
        gltf_.append("skins", {{"joints", nodes}, {"inverseBindMatrices", gltf_.add_accessor(from_mesh, "MAT4")}});
    }

    void add(const std::string& name, const Shape& shape, int material, Binding binding) {
        std::vector<glm::u8vec4> bones;
        std::vector<glm::vec4> weights;
        for (const glm::vec3& position : shape.positions) {
            const float upper = binding.upper == binding.lower
                                    ? 1
                                    : glm::smoothstep(-binding.softness, binding.softness, position.y - binding.height);
            bones.emplace_back(upper > 0 ? binding.upper : 0, upper < 1 ? binding.lower : 0, 0, 0);
            weights.emplace_back(upper, 1 - upper, 0, 0);
        }
        gltf_.json["nodes"][gltf_.add_object(name, shape, material)]["skin"] = 0;
        const int joints = gltf_.add_accessor(bones, "VEC4", GltfWriter::byte_component);
        const int shares = gltf_.add_accessor(weights, "VEC4");
        gltf_.json["meshes"].back()["primitives"][0]["attributes"].update(
            {{"JOINTS_0", joints}, {"WEIGHTS_0", shares}});
    }

    void add_body() {
        const auto quilting = [](float u, float v) {
            return 0.075F * std::min(padding(9 * u + 5 * v), padding(9 * u - 5 * v));
        };
        add("coat",
            turned({}, {{0.07F, 1.47F}, {0.25F, 1.39F}, {0.28F, 1.2F}, {0.265F, 1}, {0.3F, 0.82F}, {0.34F, 0.64F}},
                   0.8F, {108, 60}, quilting),
            cloth_, {chest, hips, 1.05F});
        add("lining", turned({}, {{0.34F, 0.64F}, {0, 0.8F}}, 0.8F, {24, 1}), leather_, {hips});
        add("belt", turned({}, {{0.26F, 1.02F}, {0.3F, 0.99F}, {0.305F, 0.93F}, {0.27F, 0.9F}}, 0.8F, {24, 6}),
            leather_, {hips});
        add("buckle", slab({0, 0.96F, 0.245F}, {0.12F, 0.11F, 0.03F}, 0.025F, 0.01F), brass_, {hips});
    }

    void add_head() {
        add("face", ball({0, 1.58F, 0.01F}, {0.15F, 0.165F, 0.15F}, 24), skin_, {head});
        add("nose", ball({0, 1.585F, 0.165F}, {0.04F, 0.04F, 0.05F}), skin_, {head});
        for (const float x : {-0.062F, 0.062F})
            add("eye", ball({x, 1.63F, 0.132F}, glm::vec3(0.02F), 8), leather_, {head});
        const auto locks = [](float u, float) { return 0.18F * padding(12 * u); };
        add("beard",
            turned({0, 0, 0.13F}, {{0, 1.56F}, {0.115F, 1.52F}, {0.11F, 1.42F}, {0, 1.27F}}, 0.9F, {72, 16}, locks),
            hair_, {head});
        const auto ridges = [](float u, float) { return -0.06F * padding(6 * u); };
        add("helmet",
            turned({}, {{0, 1.9F}, {0.12F, 1.84F}, {0.175F, 1.72F}, {0.2F, 1.69F}, {0.28F, 1.665F}}, 1, {48, 20},
                   ridges),
            steel_, {head});
        add("brim", turned({}, {{0.28F, 1.665F}, {0, 1.68F}}, 1, {48, 1}, ridges), steel_, {head});
    }

    void add_arm_and_leg(int side) {
        const glm::vec3 leg(side ? -leg_x : leg_x, 0, 0), sleeve(side ? -arm_x : arm_x, 0, 0);
        const auto folds = [](float, float v) { return 0.16F * padding(9 * v); };
        add("hose", turned(leg, {{0.07F, 0.78F}, {0.095F, 0.6F}, {0.08F, 0.45F}, {0.07F, 0.3F}}, 1, {16, 54}, folds),
            wool_, {thigh + side, shin + side, 0.45F});
        add("boot", turned(leg, {{0.06F, 0.35F}, {0.105F, 0.33F}, {0.085F, 0.2F}, {0.085F, 0.04F}}, 1), leather_,
            {shin + side});
        add("foot", ball(leg + glm::vec3(0, 0.06F, 0.06F), {0.09F, 0.065F, 0.17F}), leather_, {shin + side});
        add("shoulder", ball(0.88F * sleeve + glm::vec3(0, 1.35F, 0), {0.135F, 0.1F, 0.125F}), steel_, {chest});
        add("sleeve",
            turned(sleeve, {{0, 1.4F}, {0.08F, 1.3F}, {0.072F, 1.07F}, {0.062F, 0.86F}, {0, 0.85F}}, 1, {16, 54},
                   folds),
            wool_, {arm + side, forearm + side, 1.07F});
        add("hand", ball(sleeve + glm::vec3(0, 0.8F, 0), glm::vec3(0.07F)), skin_, {forearm + side});
    }

    void add_lantern() {
        const glm::vec3 axis(-arm_x, 0, 0);
        add("hood", turned(axis, {{0.012F, 0.78F}, {0.016F, 0.69F}, {0.06F, 0.63F}, {0.11F, 0.59F}}, 1, {12, 12}),
            brass_, {lantern});
        add("glass", turned(axis, {{0.075F, 0.61F}, {0.095F, 0.5F}, {0.075F, 0.41F}}, 1, {12, 6}), glass_, {lantern});
        add("base", ball(axis + glm::vec3(0, 0.405F, 0), {0.1F, 0.025F, 0.1F}, 12), brass_, {lantern});
    }

    // Radians about x, which turn what hangs down backwards. `stride` is 1 for walking and 0 for standing.
    static std::array<float, limb_count> pitches(float phase, float stride) {
        std::array<float, limb_count> pitch{};
        const float swing = stride * std::sin(phase), breath = 0.03F * std::sin(phase);
        for (const int side : {0, 1}) {
            const float own = phase + 0.5F * one_turn * static_cast<float>(side);
            pitch[thigh + side] = -stride * (0.12F + 0.45F * std::sin(own));
            pitch[shin + side] = stride * (0.1F + 0.8F * std::pow(0.5F + 0.5F * std::cos(own + 0.4F), 2.F));
        }
        pitch[chest] = 0.06F * stride + breath;
        pitch[head] = -pitch[chest];
        pitch[arm] = 0.5F * swing;
        pitch[forearm] = -0.35F + 0.2F * swing;
        pitch[arm + 1] = -1.35F - 0.08F * swing;
        pitch[forearm + 1] = -0.75F;
        pitch[lantern] = 2.05F + (0.05F + 0.15F * stride) * std::cos(phase);
        return pitch;
    }

    void add_animation(const std::string& name, float seconds, float stride) {
        constexpr int spans = 24;
        std::vector<float> times;
        std::vector<glm::vec3> bob;
        std::array<std::vector<glm::vec4>, limb_count> turns;
        for (int key = 0; key <= spans; ++key) {
            const float share = static_cast<float>(key) / spans, phase = one_turn * share;
            times.push_back(seconds * share);
            bob.push_back(limbs[hips].place + glm::vec3(0, 0.025F * stride * (std::cos(2 * phase) - 1), 0));
            const std::array<float, limb_count> pitch = pitches(phase, stride);
            for (int i = 0; i < limb_count; ++i) {
                const float yaw = i == head    ? 0.5F * (1 - stride) * std::sin(phase)
                                  : i == chest ? 0.1F * stride * std::sin(phase)
                                               : 0;
                // He holds the lantern out to the side, where it lights his face.
                const glm::quat turn(glm::vec3(pitch[i], i == arm + 1 ? -0.45F : yaw, 0));
                turns[i].emplace_back(turn.x, turn.y, turn.z, turn.w);
            }
        }
        const int input = gltf_.add_accessor(times, "SCALAR");
        gltf_.json["accessors"][input].update({{"min", {0}}, {"max", {seconds}}});
        nlohmann::json animation{{"name", name}};
        const auto add_channel = [&](int node, const char* path, int output) {
            animation["channels"].push_back(
                {{"sampler", animation["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
            animation["samplers"].push_back({{"input", input}, {"output", output}});
        };
        add_channel(hips, "translation", gltf_.add_accessor(bob, "VEC3"));
        for (int i = 0; i < limb_count; ++i) add_channel(i, "rotation", gltf_.add_accessor(turns[i], "VEC4"));
        gltf_.append("animations", animation);
    }

    int add_glass() {
        const int material = gltf_.add_material("glass", {255, 224, 140}, 1);
        gltf_.json["materials"][material]["extensions"]["KHR_materials_unlit"] = nlohmann::json::object();
        gltf_.json["extensionsUsed"] = {"KHR_materials_unlit"};
        return material;
    }

    GltfWriter gltf_;
    int cloth_ = gltf_.add_material("cloth", {70, 132, 176}, 1), wool_ = gltf_.add_material("wool", {214, 196, 160}, 1);
    int leather_ = gltf_.add_material("leather", {104, 68, 44}, 1),
        skin_ = gltf_.add_material("skin", {232, 170, 136}, 1);
    int hair_ = gltf_.add_material("hair", {226, 222, 214}, 1),
        steel_ = gltf_.add_material("steel", {168, 174, 186}, 0.4F);
    int brass_ = gltf_.add_material("brass", {200, 150, 60}, 0.4F), glass_ = add_glass();
};

}  // namespace

Bytes watchman() { return WatchmanBuilder().build(); }

}  // namespace lambent::example
