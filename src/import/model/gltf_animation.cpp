#include "import/model/gltf_animation.h"

#include <charconv>

namespace lambent::gltf {
namespace {

glm::quat to_quaternion(glm::vec4 value) { return {value.w, value.x, value.y, value.z}; }

class SamplerReader {
public:
    // Each key has `values_each` items of the output, or thrice that if it has slopes.
    SamplerReader(const File& file, const Json& sampler, std::size_t values_each)
        : times_(file.accessor(sampler.at("input"))), values_(file.accessor(sampler.at("output"))), each_(values_each) {
        const std::string kind = sampler.value("interpolation", "");
        if (kind == "STEP") interpolation_ = Interpolation::step;
        if (kind == "CUBICSPLINE") interpolation_ = Interpolation::cubic;
        if (times_.count == 0 || values_.count < times_.count * each_ * (is_cubic() ? 3 : 1))
            file.refuse("an animation lacks the values for its keys");
    }

    template <class Convert>
    auto keys(const Convert& convert, std::size_t place = 0) const {
        std::vector<Key<decltype(convert(glm::vec4()))>> keys;
        const auto value = [&](std::size_t row) { return convert(values_.vector(row * each_ + place)); };
        for (std::size_t at = 0; at < times_.count; ++at) {
            if (is_cubic()) {
                keys.push_back(
                    {times_.number(at), value(3 * at + 1), interpolation_, value(3 * at), value(3 * at + 2)});
            } else {
                keys.push_back({times_.number(at), value(at), interpolation_});
            }
        }
        return keys;
    }

private:
    bool is_cubic() const { return interpolation_ == Interpolation::cubic; }

    Accessor times_, values_;
    std::size_t each_;
    Interpolation interpolation_ = Interpolation::linear;
};

// The node's index and the name of what moves, which is empty for anything but a node.
std::pair<std::size_t, std::string> target_of(const Json& channel) {
    const Json& target = channel.at("target");
    if (target.contains("node")) return {target["node"], target.at("path")};
    const std::string pointer = extension(target, "KHR_animation_pointer").value("pointer", "");
    constexpr std::string_view start = "/nodes/";
    std::size_t node = 0;
    if (!pointer.starts_with(start)) return {};
    const char* end = std::from_chars(pointer.data() + start.size(), pointer.data() + pointer.size(), node).ptr;
    return {node, *end == '/' ? end + 1 : ""};
}

}  // namespace

Track rest_track(const Json& source, int node) {
    return {node,
            {{0, vector_of(source, "translation", glm::vec3(0))}},
            {{0, to_quaternion(vector_of(source, "rotation", glm::vec4(0, 0, 0, 1)))}},
            {{0, vector_of(source, "scale", glm::vec3(1))}}};
}

Animation read_animation(const File& file, const Json& source, std::span<const PlacedNode> nodes,
                         const SourceModel& model) {
    Animation animation{source.value("name", "")};
    std::map<std::size_t, Track> tracks;
    for (const Json& channel : member(source, "channels")) {
        const auto [index, moved] = target_of(channel);
        if (moved != "translation" && moved != "rotation" && moved != "scale" && moved != "weights") continue;
        const Json& node = file.item("nodes", index);
        const PlacedNode& placed = nodes[index];
        const SamplerReader sampler(file, source.at("samplers").at(channel.at("sampler").get<std::size_t>()),
                                    moved == "weights" ? placed.targets : 1);
        if (moved == "weights") {
            for (int target = 0; target < placed.targets; ++target) {
                animation.weight_tracks.push_back(
                    {placed.first_channel + target, sampler.keys([](glm::vec4 value) { return value.x; }, target)});
            }
            continue;
        }
        Track& track = tracks
                           .try_emplace(index, node.contains("matrix")
                                                   ? still_track(placed.node, model.nodes[placed.node].transform)
                                                   : rest_track(node, placed.node))
                           .first->second;
        if (moved == "rotation") {
            track.rotations = sampler.keys(to_quaternion);
        } else {
            (moved == "scale" ? track.scales : track.positions) =
                sampler.keys([](glm::vec4 value) { return glm::vec3(value); });
        }
    }
    for (auto& [index, track] : tracks) animation.tracks.push_back(std::move(track));
    return animation;
}

}  // namespace lambent::gltf
