#include "n64_export/asset_source.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "n64_export/library_files.h"

namespace lambent::n64 {
namespace {

std::string braced(const float (&v)[3]) { return fmt::format("{{{}, {}, {}}}", v[0], v[1], v[2]); }

template <class Item, class Print>
std::string c_table(std::string_view comment, std::string_view declaration, const std::vector<Item>& items,
                    Print print) {
    std::string text = fmt::format("/* {} */\nstatic const {} = {{\n", comment, declaration);
    for (const Item& item : items) text += "    {" + print(item) + "},\n";
    return text + "};\n\n";
}

std::string braced_rows(const auto& table) {
    std::vector<std::string> texts;
    for (const auto& row : table) texts.push_back(fmt::format("{{{}}}", fmt::join(row, ",")));
    return fmt::format("{{{}}}", fmt::join(texts, ", "));
}

std::string block_fields(const lambent_block& block) {
    return fmt::format("{},\n     {},\n     {{{}}},\n     {},\n     {}", braced_rows(block.normal),
                       braced_rows(block.albedo), fmt::join(block.opaque, ","), braced_rows(block.position),
                       braced_rows(block.horizon));
}

std::string object_tables(const GameAsset& asset) {
    const auto run_fields = [](const lambent_run& run) {
        return fmt::format("{}, {}, {}, {}, {}, {}, {}", run.first_block, run.block_count, run.glow, run.highlight,
                           run.tightness, run.unlit, run.has_shadows);
    };
    return c_table("first block, blocks, glow, highlight, tightness, unlit, has shadows", "lambent_run runs[]",
                   asset.runs, run_fields) +
           c_table("normals, albedos, opacities, positions and horizons",
                   "lambent_block blocks[] __attribute__((aligned(16)))", asset.blocks, block_fields);
}

std::string scenery_table(const LinkedWords& linked) {
    std::string text = fmt::format(
        "/* Groups, and the light baked into vertices. */\n"
        "#define AT(offset) (uint32_t)((char*)scenery + (offset))\n"
        "static uint32_t scenery[{}] __attribute__((aligned(16))) = {{",
        linked.words.size());
    for (std::size_t i = 0; i < linked.words.size(); ++i) {
        text += i % 8 == 0 ? "\n    " : " ";
        text +=
            linked.is_pointer[i] ? fmt::format("AT({}),", linked.words[i]) : fmt::format("{:#010x},", linked.words[i]);
    }
    return text + "\n};\n\n";
}

std::string sky_table(const GameSky& sky) {
    return c_table("corners", "lambent_sky_panel sky[]", sky.panels,
                   [](const lambent_sky_panel& panel) { return braced_rows(panel.corners); });
}

std::string skeleton_tables(const SkeletonTables& skeleton) {
    const auto bone_fields = [](const Bone& bone) {
        float columns[4][3];
        for (int i = 0; i < 12; ++i) columns[i / 3][i % 3] = bone.from_mesh[i / 3][i % 3];
        return fmt::format("{}, {}", bone.node, braced_rows(columns));
    };
    const auto blend_fields = [](const console::Blend& blend) {
        return fmt::format("{}, {}", fmt::join(blend.bones, ","), fmt::join(blend.weights, ","));
    };
    std::string text =
        c_table("joint, and the way to its space", "lambent_bone bones[]", skeleton.rig.bones, bone_fields) +
        c_table("bones and weights", "uint8_t blends[][8]", skeleton.blends, blend_fields) +
        "static const uint16_t entry_blends[] = {";
    for (std::size_t i = 0; i < skeleton.entry_blends.size(); ++i)
        text += fmt::format("{}{},", i % 16 == 0 ? "\n    " : " ", skeleton.entry_blends[i]);
    const console::Skeleton& f = skeleton.fields;
    return text + fmt::format(R"(
}};

static uint64_t matrices[{}], entry_matrices[{}];
static const lambent_skeleton skeleton = {{bones, {}, {}, blends, {}, {}, entry_blends, matrices, entry_matrices}};

)",
                              sizeof(console::BoneMatrix) / 8 * (f.bone_count + f.blend_count),
                              sizeof(console::EntryMatrix) / 8 * f.entry_blend_count, f.bone_count,
                              skeleton.rig.joints.size(), f.blend_count, f.entry_blend_count);
}

std::string lights_fields(const lambent_lights& lights) {
    std::string lamps;
    for (const lambent_lamp& lamp : lights.lamps) {
        lamps += fmt::format("\n            {{{}, {}, {}}},", braced(lamp.position), braced(lamp.color), lamp.range);
    }
    return fmt::format(R"(
        .to_sun = {},
        .sun_color = {},
        .ambient = {},
        .lamp_count = {},
        .lamps = {{{}
        }},
    )",
                       braced(lights.to_sun), braced(lights.sun_color), braced(lights.ambient), lights.lamp_count,
                       lamps);
}

std::string asset_definition(const GameAsset& asset, const std::string& name) {
    const lambent_asset& f = asset.fields;
    const bool is_scene = asset.is_scene();
    std::string text = fmt::format("const lambent_asset {} = {{\n", name);
    const auto field = [&](std::string_view member, const auto& value) {
        text += fmt::format("    .{} = {},\n", member, value);
    };
    field("name", '"' + name + '"');
    field("centre", braced(f.centre));
    field("radius", f.radius);
    field("position_unit", f.position_unit);
    field("lights", '{' + lights_fields(f.lights) + '}');
    field("kind", is_scene         ? "&lambent_scene_kind"
                  : asset.skeleton ? "&lambent_animated_kind"
                                   : "&lambent_object_kind");
    field("palette_entries", f.palette_entries);
    field("palette_blocks", f.palette_blocks);
    field("most_jobs", f.most_jobs);
    field("textures", "textures");
    field("texture_count", asset.textures.size());
    field("parts", "parts");
    field("part_count", asset.parts.size());
    field("blocks", is_scene ? "0" : "blocks");
    field("runs", is_scene ? "0" : "runs");
    field("run_count", asset.runs.size());
    field("scenery", is_scene ? fmt::format("scenery + {}", asset.scenery.header) : "0");
    field("is_classic", f.is_classic);
    field("sky", asset.sky.panels.empty() ? "0" : "sky");
    field("skeleton", asset.skeleton ? "&skeleton" : "0");
    return text + "};\n";
}

}  // namespace

std::string asset_header(const GameAsset& asset, const std::string& name, const std::string& origin) {
    return fmt::format(R"(/* {kind} that Lambent made from {origin}. Exporting again replaces this file. */
#ifndef LAMBENT_ASSET_{name}
#define LAMBENT_ASSET_{name}

#include "lambent/game/lambent_asset.h"

#ifdef __cplusplus
extern "C" {{
#endif

extern const lambent_asset {name};

#ifdef __cplusplus
}}
#endif

#endif
)",
                       fmt::arg("kind", asset.is_scene() ? "A scene" : "An object"), fmt::arg("origin", origin),
                       fmt::arg("name", name));
}

std::string asset_source(const GameAsset& asset, const std::string& name, const std::string& origin) {
    const std::string start =
        fmt::format(R"(/* The tables that Lambent made from {origin}. Exporting again replaces this file. */
#include "{name}.h"
#include "lambent/format.h"

#if LAMBENT_FORMAT != {format:#x}
#error "Another version of Lambent has since written the library in this folder. Export {name} again."
#endif

)",
                    fmt::arg("origin", origin), fmt::arg("name", name), fmt::arg("format", library_format()));
    const auto texture_fields = [](const GameTexture& texture) {
        const lambent_texture& t = texture.layout;
        return fmt::format("{}, {}, {}, {}, {}, {}, {}", t.width_log2, t.height_log2, t.repeats, t.mirrored_s,
                           t.mirrored_t, t.level, t.has_holes);
    };
    const auto part_fields = [](const GamePart& part) {
        const lambent_part& p = part.fields;
        return fmt::format("{}, {}, {}, {}, {}, {}", braced(p.centre), p.radius, braced(p.axis), p.cutoff, p.texture,
                           p.palette);
    };
    return start +
           c_table("log2 of width and height, repeats, mirrored across and down, level, has holes",
                   "lambent_texture textures[]", asset.textures, texture_fields) +
           c_table("centre, radius, axis, cutoff, texture, palette", "lambent_part parts[]", asset.parts, part_fields) +
           (asset.is_scene() ? scenery_table(asset.scenery) : object_tables(asset)) +
           (asset.sky.panels.empty() ? "" : sky_table(asset.sky)) +
           (asset.skeleton ? skeleton_tables(*asset.skeleton) : "") + asset_definition(asset, name);
}

}  // namespace lambent::n64
