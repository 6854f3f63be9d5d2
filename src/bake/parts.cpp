#include "bake/parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/error.h"
#include "base/limits.h"
#include "base/names.h"

namespace lambent {

std::vector<std::string> list_parts(const PartNames& names) {
    std::vector<std::string> listed;
    std::set<std::string> seen{""};
    for (const bool materials : {true, false}) {
        for (const auto& entry : names) {
            for (std::size_t at = materials ? 0 : 1; at < (materials ? 1 : entry.size()); ++at) {
                if (seen.insert(entry[at]).second) listed.push_back(entry[at]);
            }
        }
    }
    return listed;
}

std::vector<std::vector<PartOptions>> match_parts(const InputOptions& options, const PartNames& names) {
    std::vector<PartOptions> parts = options.parts;
    for (const std::string& name : options.hide) parts.push_back({.name = name, .hidden = true});
    std::map<std::string, std::vector<std::size_t>> entries_named;
    for (std::size_t entry = 0; entry < names.size(); ++entry) {
        for (const std::string& name : names[entry]) entries_named[name].push_back(entry);
    }
    std::vector<std::vector<PartOptions>> matched(names.size());
    for (const PartOptions& part : parts) {
        auto found = entries_named.find(part.name);
        if (found == entries_named.end()) {
            found =
                std::ranges::find_if(entries_named, [&](const auto& e) { return is_same_name(e.first, part.name); });
        }
        if (found == entries_named.end() && !part.mask.empty()) {
            throw Error(fmt::format("the mask {} covers none of it", part.mask.string()), "paint the part white");
        }
        if (found == entries_named.end()) {
            throw Error(fmt::format("it has no material or object named '{}'", part.name),
                        suggest_name(part.name, list_parts(names)));
        }
        for (const std::size_t entry : found->second) matched[entry].push_back(part);
    }
    return matched;
}

PartOptions merge_parts(const std::vector<PartOptions>& parts) {
    PartOptions all;
    for (const PartOptions& part : parts) {
        all.hidden |= part.hidden;
        if (!part.show.empty()) all.show = part.show;
        if (part.color) all.color = part.color;
        if (part.unlit) all.unlit = part.unlit;
        if (part.highlight) all.highlight = part.highlight;
        if (part.tightness) all.tightness = part.tightness;
        if (part.glow) all.glow = part.glow;
    }
    return all;
}

Finish finish_with(Finish finish, const PartOptions& part) {
    return {part.unlit.value_or(finish.unlit), part.highlight.value_or(finish.highlight),
            part.tightness.value_or(finish.tightness), part.glow.value_or(finish.glow)};
}

Size inset_size(float width, float height) {
    const float scale = std::min(limits::view_width / width, limits::view_height / height);
    return {std::max(static_cast<int>(width * scale), 1), std::max(static_cast<int>(height * scale), 1)};
}

void tidy_materials(Subject& subject) {
    std::vector<int> renumbered(subject.materials.size(), -1);
    for (const Surface& view : subject.views) {
        for (const Texel& texel : view.cells) {
            if (texel.coverage > 0) renumbered[texel.material] = 0;
        }
    }
    std::vector<Material> kept;
    std::multimap<std::string, int> by_name;
    for (std::size_t index = 0; index < renumbered.size(); ++index) {
        if (renumbered[index] < 0) continue;
        const Material& material = subject.materials[index];
        const auto [first, last] = by_name.equal_range(material.name);
        const auto same =
            std::find_if(first, last, [&](const auto& e) { return kept[e.second].finish == material.finish; });
        renumbered[index] = same != last ? same->second : by_name.emplace(material.name, kept.size())->second;
        if (same == last) kept.push_back(material);
    }
    for (Surface& view : subject.views) {
        for (Texel& texel : view.cells) texel.material = texel.coverage > 0 ? renumbered[texel.material] : 0;
    }
    subject.materials = std::move(kept);
}

}  // namespace lambent
