#include "import/image/render_passes.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/limits.h"
#include "base/names.h"
#include "import/image/exr_file.h"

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

// The first of these passes that any view layer has.
std::optional<ExrFile::Layer> find_pass(const ExrFile& file, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        for (const std::string& channel : file.channels()) {
            const std::string layer = channel.substr(0, channel.rfind('.'));
            if (!is_same_name(layer.substr(layer.rfind('.') + 1), name)) continue;
            for (const std::string_view letters : {"xyz", "rgb"}) {
                if (auto found = channels_of(file, layer, letters)) return found;
            }
        }
    }
    return std::nullopt;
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

std::vector<Cryptomatte> find_cryptomattes(const ExrFile& file) {
    std::vector<Cryptomatte> found;
    for (const auto& [key, layer] : file.attributes()) {
        if (!key.starts_with("cryptomatte/") || !key.ends_with("/name")) continue;
        const auto channels = channels_of(file, layer + "00", "rgba");
        if (!channels) continue;
        const auto manifest = file.attributes().find(key.substr(0, key.rfind('/')) + "/manifest");
        const bool is_material = lower_case(layer).find("material") != std::string::npos;
        found.insert(is_material ? found.begin() : found.end(),
                     {*channels, read_manifest(manifest == file.attributes().end() ? "" : manifest->second)});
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

Frame read_render(std::span<const std::uint8_t> bytes, const std::string& name) {
    ExrFile file(bytes, name);
    auto normal = find_pass(file, {"normal", "normals", "n", "worldnormal", "shading normal", "denoising normal"});
    if (!normal && !channels_of(file, "", "rgb")) normal = channels_of(file, "", "xyz");
    if (!normal) return {name, within_float_range(file.read_picture())};
    const auto alpha = std::ranges::find_if(
        file.channels(), [](const std::string& channel) { return channel == "A" || channel.ends_with("Combined.A"); });
    if (alpha != file.channels().end()) (*normal)[3] = *alpha;
    const auto albedo = find_pass(file, {"diffcol", "diffuse color", "diffusecolor", "albedo", "diffuse albedo",
                                         "basecolor", "base color", "denoising albedo"});
    const std::vector<Cryptomatte> mattes = find_cryptomattes(file);
    std::vector<ExrFile::Layer> layers{*normal};
    for (const Cryptomatte& matte : mattes) layers.push_back(matte.channels);
    if (albedo) layers.push_back(*albedo);
    std::vector<Image> images = file.read(layers);

    Frame frame{.name = name, .shape = within_float_range(std::move(images[0])), .albedo_is_pass = albedo.has_value()};
    if (albedo) frame.albedo = within_float_range(std::move(images.back()));
    for (std::size_t index = 0; index < mattes.size(); ++index) {
        frame.parts.push_back(name_pixels(images[1 + index], mattes[index], name));
    }
    return frame;
}

}  // namespace lambent
