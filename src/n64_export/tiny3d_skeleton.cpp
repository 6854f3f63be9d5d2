#include "n64_export/tiny3d_skeleton.h"

#include <algorithm>
#include <set>

namespace lambent::n64 {
namespace {

// The importer and the game find joints and animations by name, and JSON takes only UTF-8.
std::vector<std::string> distinct_names(std::vector<std::string> names) {
    std::set<std::string> taken;
    for (std::string& name : names) {
        const std::string text =
            nlohmann::json(name.c_str()).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
        const auto stem = nlohmann::json::parse(text).get<std::string>();
        name = stem;
        for (std::size_t number = taken.size(); name.empty() || !taken.insert(name).second; ++number)
            name = stem + "." + std::to_string(number);
    }
    return names;
}

struct JointChannel {
    const char* path;
    int size;
    glm::vec4 (*of)(const JointPose& pose);
};

constexpr JointChannel joint_channels[] = {
    {"rotation", 4,
     [](const JointPose& p) { return glm::vec4(p.rotation.x, p.rotation.y, p.rotation.z, p.rotation.w); }},
    {"translation", 3, [](const JointPose& p) { return glm::vec4(p.position, 0); }},
    {"scale", 3, [](const JointPose& p) { return glm::vec4(p.scale, 0); }}};

// The importer takes anything smaller than half of this for 0.
constexpr float least_change = 2e-4F;

bool ever_changes(const Joint& joint, const JointChannel& channel) {
    return std::ranges::any_of(joint.keys, [&](const JointPose& key) {
        return glm::distance(channel.of(key), channel.of(joint.keys[0])) > least_change;
    });
}

int add_values(GltfWriter& file, const Joint& joint, const JointChannel& channel, const Clip& clip) {
    std::vector<glm::vec4> values;
    for (const JointPose& key : std::span(joint.keys).subspan(clip.first_key, clip.key_count))
        values.push_back(channel.of(key));
    // The importer drops a channel that stays at the identity, which would leave the joint as another clip had it.
    values[0] += glm::vec4(glm::vec3(least_change), 0);
    if (channel.size == 3) return file.add_accessor(std::vector<glm::vec3>(values.begin(), values.end()), "VEC3");
    values[0] = glm::normalize(values[0]);
    return file.add_accessor(values, "VEC4");
}

void add_clip(GltfWriter& file, const Rig& rig, const Clip& clip, const std::string& name, int first_node) {
    std::vector<float> times(clip.key_count);
    for (std::size_t i = 0; i < times.size(); ++i)
        times[i] = clip.seconds * static_cast<float>(i) / static_cast<float>(times.size() - 1);
    const int input = file.add_accessor(times, "SCALAR");
    file.json["accessors"][input].update({{"min", {times.front()}}, {"max", {times.back()}}});
    nlohmann::json animation{{"name", name}};
    for (int i = 1; i < std::ssize(rig.joints); ++i) {
        for (const JointChannel& channel : joint_channels) {
            // An animation needs one channel, even if it only holds a pose.
            if (!ever_changes(rig.joints[i], channel) && animation.contains("channels")) continue;
            animation["channels"].push_back({{"sampler", animation["samplers"].size()},
                                             {"target", {{"node", first_node + i}, {"path", channel.path}}}});
            animation["samplers"].push_back(
                {{"input", input}, {"output", add_values(file, rig.joints[i], channel, clip)}});
        }
    }
    file.append("animations", animation);
}

}  // namespace

std::vector<std::string> clip_names(const Rig& rig) {
    std::vector<std::string> names;
    for (const Clip& clip : rig.clips) names.push_back(clip.name.substr(clip.name.rfind('|') + 1));
    return distinct_names(std::move(names));
}

void add_skeleton(GltfWriter& file, const Rig& rig) {
    std::vector<std::string> names;
    for (const Joint& joint : rig.joints) names.push_back(joint.name);
    names = distinct_names(std::move(names));
    const auto first_node = static_cast<int>(file.json["nodes"].size());
    std::vector<int> nodes;
    for (const Joint& joint : rig.joints) {
        nlohmann::json node{{"name", names[nodes.size()]}};
        for (const JointChannel& channel : joint_channels) {
            const glm::vec4 value = channel.of(joint.keys[0]);
            for (int i = 0; i < channel.size; ++i) node[channel.path].push_back(value[i]);
        }
        nodes.push_back(file.append("nodes", node));
        if (joint.parent >= 0) file.json["nodes"][nodes[joint.parent]]["children"].push_back(nodes.back());
    }
    file.json["scenes"][0]["nodes"].push_back(first_node);
    file.append("skins", {{"joints", nodes}});
    names = clip_names(rig);
    for (std::size_t i = 0; i < rig.clips.size(); ++i) add_clip(file, rig, rig.clips[i], names[i], first_node);
}

}  // namespace lambent::n64
