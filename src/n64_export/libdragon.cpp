#include "n64_export/libdragon.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/source_text.h"
#include "encode/png.h"
#include "n64_export/asset_source.h"
#include "n64_export/library_files.h"
#include "n64_export/tiny3d_model.h"
#include "n64_export/tiny3d_skeleton.h"

namespace lambent::n64 {
namespace {

namespace fs = std::filesystem;

void add_library(Artifacts& files) {
    for (const auto& [name, text] : library_files()) {
        files[name.ends_with("/lambent.mk") ? "lambent.mk" : fs::path("lambent") / name] = to_bytes(text);
    }
    files["lambent/format.h"] = to_bytes(fmt::format(
        "/* Tables suit this library if they were written for the same number. */\n#define LAMBENT_FORMAT {:#x}\n",
        library_format()));
}

std::string asset_makefile(const GameAsset& asset, const std::string& name, const std::string& origin) {
    std::string text = fmt::format("# What Lambent made from {}. lambent.mk includes this file.\n", origin);
    text += fmt::format("LAMBENT_ASSETS += {}\n", name);
    if (asset.is_scene()) text += fmt::format("LAMBENT_SCENES += {}\n", name);
    if (asset.skeleton) text += fmt::format("LAMBENT_ANIMATED += {}\n", name);
    if (!asset.sky.panels.empty()) text += fmt::format("{0}_SKY := $(LAMBENT_DIR)/{0}/sky.png\n", name);
    text += fmt::format("{0}_FORMAT := CI{1}\n{0}_SCALE := {2}\n{0}_PNGS := $(addprefix $(LAMBENT_DIR)/{0}/,", name,
                        asset.index_bits(), asset.fields.position_unit);
    for (std::size_t i = 0; i < asset.textures.size(); ++i) text += (i % 12 == 0 ? " \\\n    " : " ") + png_name(i);
    return text + fmt::format(")\n$(LAMBENT_FILESYSTEM)/{0}.t3dm: $({0}_PNGS) $({0}_SKY)\n", name);
}

void report_memory(const GameAsset& asset, Report& report) {
    constexpr std::int64_t vertex_bytes = 16, mesh_bytes = 100, recorded_bytes = 300;
    std::int64_t vertices = 0, loaded = 4 * std::ssize(asset.scenery.words);
    loaded += std::ssize(asset.blocks) * sizeof(lambent_block);
    for (const GameTexture& texture : asset.textures)
        loaded += std::ssize(texture.indices.cells) * asset.index_bits() / 8;
    for (const GamePart& part : asset.parts) {
        vertices += (std::ssize(part.vertices) + 1) / 2 * 2;
        loaded += sizeof(lambent_part) + mesh_bytes + 3 * std::ssize(part.triangles);
    }
    loaded += vertex_bytes * vertices;
    std::int64_t buffer = 32 * asset.fields.palette_blocks + (asset.fields.most_jobs + 1) * sizeof(lambent_job) +
                          (asset.is_scene() ? vertex_bytes * vertices : recorded_bytes * std::ssize(asset.parts));
    if (asset.skeleton) {
        const console::Skeleton& f = asset.skeleton->fields;
        buffer += vertex_bytes * vertices + std::ssize(asset.blocks) * sizeof(lambent_block);
        loaded += 2 * std::ssize(asset.skeleton->entry_blends) +
                  f.bone_count * (sizeof(lambent_bone) + sizeof(console::BoneMatrix)) +
                  f.blend_count * (sizeof(console::Blend) + sizeof(console::BoneMatrix)) +
                  f.entry_blend_count * sizeof(console::EntryMatrix);
    }
    // Beside libdragon's code, three frame buffers and a depth buffer.
    constexpr std::int64_t room = (4096 - 256 - 4 * 150) << 10;
    if (loaded + 3 * buffer > room) {
        throw Error(
            fmt::format("with three pictures in flight, this needs {} KiB of RAM, and a game has {} KiB at most",
                        (loaded + 3 * buffer + 1023) / 1024, room / 1024),
            "lower --triangles or --texture-bytes");
    }
    report.say("RAM", fmt::format("about {} KiB, and {} KiB for each picture in flight", (loaded + 1023) / 1024,
                                  (buffer + 1023) / 1024));
    report.record("ram_bytes", loaded);
    report.record("buffer_bytes", buffer);
}

}  // namespace

Artifacts libdragon_files(const Asset& made, const std::string& symbol, const std::string& input_name, Report& report) {
    // A bare symbol could be that of a function, and its header could hide one of libdragon's.
    const std::string name = symbol + "_lit", origin = to_comment(input_name);
    const GameAsset asset = make_game_asset(made);
    report_memory(asset, report);
    report.say("use", fmt::format("include lambent.mk and {0}.h, then call lambent_load(&{0}, {1})", name,
                                  asset.sky.panels.empty() ? "0" : "LAMBENT_SKY"));
    if (asset.skeleton) {
        std::string names;
        for (const std::string& clip : clip_names(asset.skeleton->rig))
            names += fmt::format("{}\"{}\"", names.empty() ? "" : " or ", clip);
        report.say("play", fmt::format("give t3d_anim_create {}, and draw with lambent_draw_posed", names));
    }

    Artifacts files;
    add_library(files);
    files[name + ".h"] = to_bytes(asset_header(asset, name, origin));
    files[name + ".c"] = to_bytes(asset_source(asset, name, origin));
    files[name + ".mk"] = to_bytes(asset_makefile(asset, name, origin));
    files[fs::path(name) / "model.glb"] = tiny3d_model(asset);
    if (!asset.sky.panels.empty()) files[fs::path(name) / "sky.png"] = encode_png(asset.sky.picture);
    for (std::size_t i = 0; i < asset.textures.size(); ++i) {
        files[fs::path(name) / png_name(i)] = encode_indexed_png(asset.textures[i].indices, asset.textures[i].albedos);
    }
    return files;
}

}  // namespace lambent::n64
