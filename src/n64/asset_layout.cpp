#include "n64/asset_layout.h"

#include "relight/scenery_light.h"

namespace lambent::n64 {
namespace {

class AssetLayout {
public:
    AssetLayout(const Asset& asset, Texels texels, MemoryImage& image)
        : asset_(asset), has_texels_(texels == Texels::stored), image_(image), textures_(asset.textures.size()) {}

    console::Header store() {
        console::Header header{.pose = asset_.presentation.pose,
                               .focal_length = asset_.presentation.focal_length,
                               .page_entries = static_cast<std::uint32_t>(asset_.palette_entries),
                               .palette_blocks = asset_.palette_blocks()};
        if (asset_.scenery) {
            using console::Scenery;
            const Scenery fields = store_scenery(*asset_.scenery);
            header.blocks = image_.add(asset_.blocks);
            header.scenery =
                image_.add(std::vector{fields},
                           {&Scenery::lamp_falloff, &Scenery::materials, &Scenery::groups, &Scenery::batch_lights,
                            &Scenery::sky_batches, &Scenery::plans, &Scenery::group_marks, &Scenery::relief_lightings});
        } else {
            for (const BatchTables& batch : asset_.batches)
                batches_.push_back(store_batch(batch, texture(batch.texture)));
            header.blocks = image_.add(asset_.blocks);
            header.runs = image_.add(asset_.runs);
            header.run_count = asset_.runs.size();
        }
        if (asset_.skeleton) header.skeleton = store_skeleton(*asset_.skeleton);
        header.batches = store_batches(batches_);
        header.batch_count = batches_.size();
        return header;
    }

private:
    // Stores it when it is first asked for.
    console::Address texture(std::size_t number) {
        if (textures_[number] != 0 || !has_texels_) return textures_[number];
        Bytes bytes = asset_.textures[number].indices.cells;
        if (asset_.index_bits() == 4) {
            for (std::size_t i = 0; i < bytes.size() / 2; ++i) bytes[i] = bytes[2 * i] << 4 | bytes[2 * i + 1];
            bytes.resize(bytes.size() / 2);
        }
        return textures_[number] = image_.add(bytes, 1);
    }

    console::Batch store_batch(const BatchTables& batch, console::Address texels) {
        console::Batch fields = batch.fields;
        fields.texture = texels;
        fields.vertices = image_.add(batch.vertices, 2);
        fields.triangles = image_.add(batch.triangles, 1);
        return fields;
    }

    console::Address store_batches(const std::vector<console::Batch>& batches) {
        return image_.add(batches, {&console::Batch::texture, &console::Batch::vertices, &console::Batch::triangles});
    }

    console::BatchLight store_light(const BatchLightTables& light) {
        console::BatchLight fields = light.fields;
        fields.lights = image_.add(light.lights, 8);
        fields.tints = light.tints.empty() ? 0 : image_.add(light.tints);
        fields.classic_colors = image_.add(light.classic_colors);
        fields.sunshine = image_.add(light.sunshine, 1);
        return fields;
    }

    console::Address store_skeleton(const SkeletonTables& tables) {
        using console::Skeleton;
        Skeleton fields = tables.fields;
        fields.keys = image_.add(tables.keys, 2);
        fields.blends = image_.add(tables.blends, 1);
        fields.entry_blends = image_.add(tables.entry_blends, 2);
        fields.vertex_blends = image_.add(tables.vertex_blends, 2);
        fields.matrices = image_.reserve(sizeof(console::BoneMatrix) * (fields.bone_count + fields.blend_count));
        fields.entry_matrices = image_.reserve(sizeof(console::EntryMatrix) * fields.entry_blend_count);
        return image_.add(std::vector{fields},
                          {&Skeleton::keys, &Skeleton::blends, &Skeleton::entry_blends, &Skeleton::vertex_blends,
                           &Skeleton::matrices, &Skeleton::entry_matrices});
    }

    console::Scenery store_scenery(const SceneryTables& tables) {
        using console::BatchLight, console::Material;
        std::vector<Material> materials;
        for (const MaterialTables& material : tables.materials) {
            Material& fields = materials.emplace_back(material.fields);
            fields.response = image_.add(material.response, 1);
            fields.shades = image_.add(material.shades, 1);
        }
        std::vector<console::Group> groups;
        std::vector<BatchLight> lights;
        for (const GroupTables& group : tables.groups) {
            groups.emplace_back(group.fields).sky_palettes = image_.add(group.sky_palettes, 2);
        }
        for (const BatchTables& batch : asset_.batches) batches_.push_back(store_batch(batch, texture(batch.texture)));
        for (const BatchLightTables& light : tables.batch_lights) lights.push_back(store_light(light));
        std::vector<console::Batch> sky;
        if (has_texels_) {
            for (const SkyPanel& panel : tables.sky)
                sky.push_back(store_batch(panel.batch, image_.add(panel.texels, 1)));
        }

        console::Scenery fields = tables.fields;
        fields.lamp_falloff = image_.add(tables.lamp_falloff, 2);
        fields.materials = image_.add(materials, {&Material::response, &Material::shades});
        fields.groups = image_.add(groups, {&console::Group::sky_palettes});
        fields.batch_lights = image_.add(
            lights, {&BatchLight::lights, &BatchLight::tints, &BatchLight::classic_colors, &BatchLight::sunshine});
        fields.sky_batches = sky.empty() ? 0 : store_batches(sky);
        fields.sky_batch_count = sky.size();
        fields.plans = image_.reserve(batches_.size() * sizeof(console::BatchPlan));
        fields.group_marks = image_.reserve(4 * groups.size());
        fields.relief_lightings = image_.reserve(256 * sizeof(console::ReliefLighting));
        return fields;
    }

    const Asset& asset_;
    bool has_texels_;
    MemoryImage& image_;
    std::vector<console::Address> textures_;
    std::vector<console::Batch> batches_;
};

}  // namespace

console::Header store_asset(const Asset& asset, Texels texels, MemoryImage& image) {
    return AssetLayout(asset, texels, image).store();
}

}  // namespace lambent::n64
