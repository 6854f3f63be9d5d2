#include "import/model/model_materials.h"

#include <algorithm>
#include <cmath>

#include "base/color.h"
#include "import/model/metal.h"

namespace lambent {
namespace {

class MaterialMaker {
public:
    MaterialMaker(const SourceMaterial& source, const ModelTextures& textures, std::vector<UvSource>& uv_sets)
        : source_(source), textures_(textures), uv_sets_(uv_sets) {}

    SceneMaterial make() const {
        SceneMaterial material{{source_.name}};
        material.color = glm::clamp(source_.color, 0.F, 1.F);
        material.color_map = use(source_.color_map, TextureRole::color);
        if (material.color_map && source_.maps_replace_colors) material.color = {1, 1, 1, material.color.a};
        const auto specular_map = textures_.get(source_.specular_map, TextureRole::color);
        if (!source_.color_map && specular_map) {
            material.color_map = use(source_.specular_map, TextureRole::color);
            material.color_map.texture = nullptr;
        }
        // Without its map, a factor says nothing.
        const bool lacks_map = (source_.specular_map && !specular_map) || (source_.color_map && !material.color_map);
        if (!lacks_map) show_metal(source_, specular_map.get(), material);
        material.normal_map = use(source_.normal_map, TextureRole::normal);
        material.normal_scale = std::isfinite(source_.normal_scale) ? source_.normal_scale : 1;
        material.opacity_map = use(source_.opacity_map, TextureRole::opacity);
        material.emission_map = use(source_.emission_map, TextureRole::color);
        if (material.emission_map || !source_.emission_map) material.emission = glm::clamp(source_.emission, 0.F, 1.F);
        if (material.emission_map && source_.maps_replace_colors) material.emission = glm::vec3(1);
        material.alpha_mode = source_.alpha_mode;
        material.alpha_cutoff = source_.alpha_cutoff;
        material.double_sided = source_.double_sided;
        material.finish = finish(material);
        return material;
    }

private:
    TextureUse use(const SourceMap& map, TextureRole role) const {
        const std::shared_ptr<const Texture> texture = textures_.get(map, role);
        if (!texture) return {};
        const std::vector<unsigned> channels = source_.uv_channels();
        const UvSource wanted{static_cast<int>(std::ranges::find(channels, map.uv_channel) - channels.begin()),
                              map.uv_transform};
        const int set = static_cast<int>(std::ranges::find(uv_sets_, wanted) - uv_sets_.begin());
        if (set == std::ssize(uv_sets_)) uv_sets_.push_back(wanted);
        return {texture, set, map.sampler};
    }

    std::optional<float> roughness() const {
        const auto mean_of = [](const Texture& texture) { return texture.sample({0.5F, 0.5F}, 2); };
        if (const auto map = textures_.get(source_.roughness_map, TextureRole::mean))
            return mean_of(*map).g * (source_.maps_replace_colors ? 1 : source_.roughness.value_or(1));
        if (!source_.glossiness) return source_.roughness;
        const auto map = textures_.get(source_.specular_map, TextureRole::color);
        return 1 - *source_.glossiness * (map ? mean_of(*map).a : 1);
    }

    Finish finish(const SceneMaterial& material) const {
        Finish result{.unlit = source_.unlit};
        if (const auto found = roughness(); found && !std::isnan(*found)) {
            // In tenths, so that like materials share their palettes and tables.
            const float rough = std::round(10 * std::clamp(*found, 0.1F, 1.F)) / 10;
            // Anything rougher has a highlight too broad to tell from its diffuse light.
            constexpr float matte = 0.8F;
            result.highlight = std::max(matte - rough, 0.F);
            // The Blinn-Phong exponent that matches GGX, kept wide enough to cover a few pixels.
            constexpr float broadest = 8, tightest = 64;
            result.tightness = std::round(std::clamp(2 / std::pow(rough, 4.F) - 2, broadest, tightest));
        }
        if (!material.emission_map && material.emission != glm::vec3(0)) {
            const glm::vec3 albedo = glm::min(glm::vec3(material.color) + material.emission, 1.F);
            result.glow = luminance(material.emission) / luminance(albedo);
        }
        return result;
    }

    const SourceMaterial& source_;
    const ModelTextures& textures_;
    std::vector<UvSource>& uv_sets_;
};

void load_textures(const SourceModel& source, const std::set<int>& used, ModelTextures& textures) {
    for (const int index : used) {
        const SourceMaterial& material = source.materials[index];
        textures.want(material.color_map, TextureRole::color);
        textures.want(material.normal_map, TextureRole::normal);
        textures.want(material.opacity_map, TextureRole::opacity);
        textures.want(material.emission_map, TextureRole::color);
        textures.want(material.roughness_map, TextureRole::mean);
        if (material.is_physical) textures.want(material.specular_map, TextureRole::color);
    }
    textures.load();
    for (const int index : used) {
        const SourceMaterial& material = source.materials[index];
        if (material.specular_map && may_show_metal(textures.get(material.color_map, TextureRole::color).get()))
            textures.want(material.specular_map, TextureRole::color, false);
    }
    textures.load();
}

// Glass is left out so that what lies behind it shows, unless glass is all there is.
void keep_lone_glass(std::vector<SceneMaterial>& materials, const std::set<int>& used) {
    const auto is_glass = [&](int index) {
        return materials[index].alpha_mode == AlphaMode::blend &&
               materials[index].color.a < materials[index].alpha_cutoff;
    };
    if (!std::ranges::all_of(used, is_glass)) return;
    for (SceneMaterial& material : materials) material.color.a = 1;
}

}  // namespace

std::vector<std::vector<UvSource>> import_materials(const SourceModel& source, ModelTextures& textures, Scene& scene) {
    std::set<int> used, painted;
    for (const Instance& instance : source.instances) used.insert(instance.material);
    for (const int mesh : source.painted_meshes) painted.insert(source.meshes[mesh].material);
    load_textures(source, used, textures);

    std::vector<std::vector<UvSource>> sets(source.materials.size());
    scene.materials.resize(source.materials.size());
    for (const int index : used) {
        const SourceMaterial& from = source.materials[index];
        SceneMaterial material{{from.name.empty() ? "default" : from.name}};
        if (!from.is_stand_in) material = MaterialMaker(from, textures, sets[index]).make();
        if (from.is_stand_in && painted.contains(index)) material.color = glm::vec4(1);
        scene.has_albedo |= !from.is_stand_in || painted.contains(index);
        if (material.emission_map) {
            material.glowing_material = static_cast<int>(scene.materials.size());
            scene.materials.push_back({{material.name, {.highlight = 0, .glow = 1}}});
        }
        scene.materials[index] = std::move(material);
    }
    keep_lone_glass(scene.materials, used);
    return sets;
}

}  // namespace lambent
