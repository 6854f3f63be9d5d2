#include "import/image/render_passes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/limits.h"
#include "base/names.h"
#include "import/find_file.h"
#include "import/image/exr_file.h"
#include "import/image/metal_colors.h"

namespace lambent {
namespace {

// The layer's channels with these one-letter names, in either case.
std::optional<ExrFile::Layer> channels_of(const ExrFile& file, const std::string& layer, std::string_view letters) {
    ExrFile::Layer found;
    for (std::size_t index = 0; index < letters.size(); ++index) {
        const std::string wanted = lower_case(layer + (layer.empty() ? "" : ".") + letters[index]);
        const auto channel = std::ranges::find(file.channels(), wanted, lower_case);
        if (channel == file.channels().end()) return std::nullopt;
        found[index] = *channel;
    }
    return found;
}

using PassNames = std::initializer_list<std::string_view>;

// "View Layer" for "View Layer.Normal", and nothing for "Normal".
std::string parent_of(const std::string& name) {
    return name.substr(0, name.rfind('.') == std::string::npos ? 0 : name.rfind('.'));
}

// For each view layer that has one of these passes, the first that it has.
std::map<std::string, ExrFile::Layer> find_passes(const ExrFile& file, PassNames names) {
    std::map<std::string, ExrFile::Layer> passes;
    for (const std::string_view name : names) {
        for (const std::string& channel : file.channels()) {
            const std::string pass = parent_of(channel);
            if (!is_same_name(pass.substr(pass.rfind('.') + 1), name)) continue;
            for (const std::string_view letters : {"xyz", "rgb"}) {
                if (const auto found = channels_of(file, pass, letters)) passes.emplace(parent_of(pass), *found);
            }
        }
    }
    return passes;
}

// The view layer's own pass, or else one that belongs to no view layer.
std::optional<ExrFile::Layer> find_pass(const ExrFile& file, const std::string& view_layer, PassNames names) {
    const auto passes = find_passes(file, names);
    const auto found = passes.find(passes.contains(view_layer) ? view_layer : "");
    return found == passes.end() ? std::nullopt : std::optional(found->second);
}

// Of those that have normals: the one asked for, or the renderer's default, or the one with the most passes.
std::string choose_view_layer(const ExrFile& file, const std::vector<std::string>& layers, const std::string& wanted,
                              Frame& frame) {
    if (!wanted.empty()) {
        const auto found =
            std::ranges::find_if(layers, [&](const std::string& layer) { return is_same_name(layer, wanted); });
        if (found != layers.end()) return *found;
        throw Error(fmt::format("{}: it has no view layer called '{}' with a Normal pass", frame.name, wanted),
                    suggest_name(wanted, layers));
    }
    if (layers.empty()) return "";
    std::string likeliest = std::ranges::max(layers, {}, [&](const std::string& layer) {
        const bool is_default =
            layer.empty() || layer == "ViewLayer" || layer == "View Layer" || layer == "RenderLayer";
        return std::pair(is_default, std::ranges::count_if(file.channels(), [&](const std::string& channel) {
                             return parent_of(parent_of(channel)) == layer;
                         }));
    });
    if (layers.size() > 1) {
        frame.notes.say("view layer",
                        fmt::format("'{}', of {} (--view-layer chooses)", likeliest, fmt::join(layers, ", ")));
    }
    return likeliest;
}

struct Cryptomatte {
    ExrFile::Layer channels;                     // the two strongest ids in each pixel, each before its coverage
    std::map<std::uint32_t, std::string> names;  // by the id's bits
};

std::map<std::uint32_t, std::string> read_manifest(const std::string& text) {
    std::map<std::uint32_t, std::string> names;
    const nlohmann::json manifest = nlohmann::json::parse(text, nullptr, false);
    if (!manifest.is_object()) return names;
    for (const auto& [name, hash] : manifest.items()) {
        const std::string digits = hash.is_string() ? hash.get<std::string>() : "";
        std::uint32_t bits = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), bits, 16);
        // An id is the hash as a float, with the exponent kept from the values that mean subnormal and NaN.
        const std::uint32_t exponent = bits >> 23 & 255;
        names[exponent == 0 || exponent == 255 ? bits ^ 1U << 23 : bits] = name;
    }
    return names;
}

// It is in the header, or in a file that the header names.
std::string manifest_text(const ExrFile& file, const std::string& key, Files& files,
                          const std::filesystem::path& path) {
    const auto& attributes = file.attributes();
    if (attributes.contains(key + "/manifest")) return attributes.at(key + "/manifest");
    if (!attributes.contains(key + "/manif_file")) return "";
    const std::string& name = attributes.at(key + "/manif_file");
    const auto found = find_named_file(files, path.parent_path(), name);
    if (!found) {
        throw Error(fmt::format("{}: its Cryptomatte manifest, {}, is missing", path.string(), name),
                    "put it beside the image, or render with the manifest in the header");
    }
    const Bytes text = files.read(*found);
    return {text.begin(), text.end()};
}

std::vector<Cryptomatte> find_cryptomattes(const ExrFile& file, const std::string& view_layer, Files& files,
                                           const std::filesystem::path& path) {
    std::vector<Cryptomatte> found;
    for (const auto& [key, pass] : file.attributes()) {
        if (!key.starts_with("cryptomatte/") || !key.ends_with("/name")) continue;
        if (!parent_of(pass).empty() && parent_of(pass) != view_layer) continue;
        auto channels = channels_of(file, fmt::format("{}.{}00", view_layer, pass), "rgba");
        if (!channels) channels = channels_of(file, pass + "00", "rgba");
        if (!channels) continue;
        const bool is_material = lower_case(pass).find("material") != std::string::npos;
        found.insert(is_material ? found.begin() : found.end(),
                     {*channels, read_manifest(manifest_text(file, key.substr(0, key.rfind('/')), files, path))});
    }
    return found;
}

NameMap name_pixels(const Image& ranks, const Cryptomatte& matte, const std::string& file) {
    NameMap map{{ranks.width, ranks.height}, {""}};
    std::map<std::uint32_t, std::uint16_t> index_of{{0, 0}};
    for (int y = 0; y < ranks.height; ++y) {
        for (int x = 0; x < ranks.width; ++x) {
            const glm::vec4 pixel = ranks(x, y);
            const auto id = std::bit_cast<std::uint32_t>(pixel.r != 0 ? pixel.r : pixel.b);
            const auto [known, is_new] = index_of.emplace(id, map.names.size());
            map.indices(x, y) = known->second;
            if (!is_new) continue;
            check_material_count(index_of.size(), file);
            constexpr std::uint32_t rounding = 0x100;  // PXR24 drops a float's last byte
            const auto named = matte.names.lower_bound(id - std::min(id, rounding));
            const bool is_listed = named != matte.names.end() && named->first <= id + rounding;
            map.names.push_back(is_listed ? named->second : fmt::format("{:08x}", id));
        }
    }
    return map;
}

}  // namespace

Frame read_render(Files& files, std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                  const std::string& view_layer) {
    const std::string name = path.string();
    ExrFile file(bytes, name);
    Frame frame{name};
    const auto normals = find_passes(
        file, {"normal", "normals", "n", "worldnormal", "world normal", "shading normal", "denoising normal"});
    std::vector<std::string> view_layers;
    view_layers.reserve(normals.size());
    for (const auto& pass : normals) view_layers.push_back(pass.first);
    const std::string chosen = choose_view_layer(file, view_layers, view_layer, frame);
    std::optional<ExrFile::Layer> normal;
    if (!normals.empty()) normal = normals.at(chosen);
    if (!normal && !channels_of(file, "", "rgb")) normal = channels_of(file, "", "xyz");
    if (!normal) return {name, within_float_range(file.read_picture())};
    auto alpha = channels_of(file, chosen.empty() ? "Combined" : chosen + ".Combined", "a");
    if (!alpha) alpha = channels_of(file, chosen, "a");
    if (!alpha) alpha = channels_of(file, "", "a");
    const auto albedo = find_pass(file, chosen,
                                  {"diffcol", "diffuse color", "diffusecolor", "albedo", "diffuse albedo", "basecolor",
                                   "base color", "denoising albedo"});
    // A whole albedo has metals' colours in it already.
    const bool is_diffuse =
        albedo &&
        lower_case((*albedo)[0].substr(parent_of(parent_of((*albedo)[0])).size())).find("diff") != std::string::npos;
    const auto glossy =
        is_diffuse ? find_pass(file, chosen, {"glosscol", "glossy color", "specular albedo"}) : std::nullopt;
    const std::vector<Cryptomatte> mattes = find_cryptomattes(file, chosen, files, path);
    if (alpha) (*normal)[3] = (*alpha)[0];
    std::vector<ExrFile::Layer> layers{*normal};
    for (const Cryptomatte& matte : mattes) layers.push_back(matte.channels);
    if (glossy) layers.push_back(*glossy);
    // Where there is none, this reads as an empty image.
    if (glossy) layers.push_back(find_pass(file, chosen, {"combined"}).value_or(ExrFile::Layer{}));
    if (albedo) layers.push_back(*albedo);
    std::vector<Image> images = file.read(layers);

    frame.shape = within_float_range(std::move(images[0]));
    frame.is_render = true;
    frame.albedo_is_pass = albedo.has_value();
    if (albedo) frame.albedo = within_float_range(std::move(images.back()));
    for (std::size_t index = 0; index < mattes.size(); ++index) {
        frame.parts.push_back(name_pixels(images[1 + index], mattes[index], name));
    }
    if (glossy) {
        const std::size_t after = 1 + mattes.size();
        add_metal_colors(frame, within_float_range(std::move(images[after])),
                         within_float_range(std::move(images[after + 1])));
    }
    return frame;
}

}  // namespace lambent
