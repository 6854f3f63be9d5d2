#include "gbstudio/plugin_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/source_text.h"
#include "embedded/plugin_actor_js.h"
#include "embedded/plugin_common_js.h"
#include "embedded/plugin_lambent_actors_c.h"
#include "embedded/plugin_lambent_colors_c.h"
#include "embedded/plugin_lambent_events_c.h"
#include "embedded/plugin_lambent_frame_c.h"
#include "embedded/plugin_lambent_h.h"
#include "embedded/plugin_lambent_object_c.h"
#include "embedded/plugin_lambent_room_c.h"
#include "embedded/plugin_lambent_tiles_c.h"
#include "embedded/plugin_lamp_js.h"
#include "embedded/plugin_object_js.h"
#include "embedded/plugin_scene_js.h"
#include "embedded/plugin_sun_js.h"
#include "embedded/plugin_time_js.h"
#include "gbc/engines/lamp/variants.h"

namespace lambent::gbstudio {
namespace {

using Script = nlohmann::json;

constexpr std::string_view written_by = "// Written by lambent export.\n";

std::string channels(Rgb8 color) { return fmt::format("{}, {}, {}", color.r, color.g, color.b); }

// As scene.js works it out, to see whether the walls have changed since the export.
unsigned wall_checksum(const Scene& scene) {
    unsigned sum = 0;
    for (int i = 0; scene.columns > 0 && i < std::ssize(scene.collisions); ++i) {
        if (scene.is_wall(i % scene.columns, i / scene.columns)) sum = (sum * 31 + i + 1) % 65521;
    }
    return sum;
}

// What an event must know of the export. See plugin/studio.d.ts.
Script facts_of(const Plugin& plugin) {
    const auto art_of = [](const Scene& scene, std::optional<unsigned> checksum) {
        return Script{{"background", scene.background}, {"checksum", checksum ? Script(*checksum) : Script()}};
    };
    const gbc::lamp::LampLight usual;
    const Rgb8 color =
        plugin.backgrounds.empty() ? to_rgb8(usual.color / gbc::lamp::lamp_strength) : plugin.backgrounds[0].lamp_color;
    int radius = plugin.backgrounds.empty() ? usual.radius : 0;
    int number = 0;
    Script scenes = Script::object(), objects = Script::array();
    for (const LitBackground& background : plugin.backgrounds) {
        radius = std::max(radius, background.radius);
        for (const Scene& scene : background.scenes) {
            scenes[scene.id] = {{"number", ++number},
                                {"art", art_of(scene, background.art)},
                                {"walls", wall_checksum(scene)},
                                {"tiles", background.shared_tiles}};
        }
    }
    for (const LitObject& object : plugin.objects) {
        objects.push_back({{"scene", object.scene.id},
                           {"model", object.showing.object},
                           {"x", object.showing.cell.x},
                           {"y", object.showing.cell.y},
                           {"art", art_of(object.scene, object.art)},
                           {"isLogo", object.scene.is_logo},
                           {"firstPalette", object.first_palette},
                           {"palettes", object.palettes},
                           {"firstTile", object.first_tile}});
    }
    return {{"version", project_version}, {"radius", radius},   {"lampColor", {color.r, color.g, color.b}},
            {"scenes", scenes},           {"objects", objects}, {"models", plugin.models}};
}

std::string constant(std::string_view name, const Script& value) {
    return fmt::format("const {} = {};\n\n", name, value.dump(2, ' ', true, Script::error_handler_t::replace));
}

std::string shadings_of(const Plugin& plugin) {
    Script sprites = Script::object();
    for (const ShadedSprite& sprite : plugin.sprites) sprites[sprite.id] = sprite.pictures;
    return constant("shadings", sprites);
}

std::string c_file(const std::string& body) {
    return fmt::format("{}#pragma bank 255\n\n#include \"lambent.h\"\n\n{}", written_by, body);
}

// A C file's worth of tables, which point into other banks.
class Tables {
public:
    std::string far_pointer(const std::string& symbol) {
        if (declared_.insert(symbol).second)
            text += fmt::format("BANKREF_EXTERN({0})\nextern const UBYTE {0}[];\n", symbol);
        return fmt::format("TO_FAR_PTR_T({})", symbol);
    }

    // With a routine that copies one of its rows, by a number from 1.
    void add(const std::string& kind, const std::string& rows) {
        text += fmt::format(
            "\nstatic const lambent_{0}_t {0}s[] = {{\n{1}    {{{{0}}}}}};\n\n"
            "void lambent_load_{0}(UBYTE number) BANKED {{ lambent_{0} = {0}s[number - 1]; }}\n\n",
            kind, rows);
    }

    std::string text;

private:
    std::set<std::string> declared_;
};

std::string byte_table(const std::string& symbol, std::size_t size, const Bytes& bytes) {
    constexpr std::size_t bytes_a_line = 32;
    std::string lines;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        lines += fmt::format("{}{},", i % bytes_a_line ? "" : "\n    ", bytes[i]);
    return c_file(fmt::format("BANKREF({0})\nconst UBYTE {0}[{1}] = {{{2}}};\n", symbol, size, lines));
}

// Each is a lambent_rule_t. Those of no mailbox are for the start.
Bytes rule_bytes(const LitBackground& background) {
    Bytes bytes;
    const auto add = [&](const ReplacedTiles::Rule& rule) {
        const unsigned cell = background.animations[rule.animation][rule.frame];
        for (const unsigned byte : {static_cast<unsigned>(rule.mailbox), rule.checksum, rule.checksum >> 8,
                                    static_cast<unsigned>(rule.animation), cell, cell >> 8})
            bytes.push_back(static_cast<std::uint8_t>(byte));
    };
    for (int i = 0; i < std::ssize(background.animations); ++i) add({.animation = i});
    std::ranges::for_each(background.replaced.rules, add);
    bytes.push_back(255);
    return bytes;
}

std::string room_rows(const LitBackground& background, Tables& tables) {
    std::vector<std::string> routines;
    routines.reserve(gbc::studio::StudioHost::routines.size());
    for (const std::string_view routine : gbc::studio::StudioHost::routines)
        routines.push_back(tables.far_pointer(fmt::format("{}_{}", background.symbol, routine)));
    const ReplacedTiles& replaced = background.replaced;
    const std::string replacing =
        replaced.mailboxes == 0 ? tables.far_pointer("lambent_blank_map")
                                : fmt::format("{}, {}, (lambent_animation_t*)0x{:04X}, {}, {}",
                                              tables.far_pointer(background.symbol + "_mailboxes"),
                                              tables.far_pointer(background.symbol + "_rules"),
                                              background.source.animations, replaced.mailboxes, replaced.empty_mark);
    std::string rows;
    for (std::size_t i = 0; i < background.scenes.size(); ++i) {
        rows += fmt::format("    // {}\n    {{{},\n     (lambent_map_t*)0x{:04X}, {}, {}, {}, {{{}}}, {{{}}}, {}}},\n",
                            to_comment(background.scenes[i].name), fmt::join(routines, ", "),
                            background.source.settings, i, background.shared_tiles, background.radius,
                            channels(background.night), channels(background.lamp_color), replacing);
    }
    return rows;
}

std::string object_row(const LitObject& object, Tables& tables) {
    const gbc::studio::ObjectSource& source = object.source;
    const std::string library = tables.far_pointer(object.symbol + "_library");
    return fmt::format(
        "    // {}, in {}\n    {{{}, {}, {}, {:#x}, {:#x}, {:#x}, {}, {}, {}, {}, {},\n     {{{:#x}}}}},\n",
        to_comment(object.showing.object), to_comment(object.scene.name), library,
        tables.far_pointer(object.symbol + "_init"), source.library_size, source.library, source.record, source.state,
        object.views, object.zenith, object.first_palette, object.palettes, object.scene.is_color_only ? 1 : 0,
        fmt::join(source.routine_addresses, ", "));
}

Artifacts engine_files(const Plugin& plugin) {
    Artifacts files{{"lambent_frame.c", to_bytes(embedded::plugin_lambent_frame_c)},
                    {"lambent_room.c", to_bytes(embedded::plugin_lambent_room_c)},
                    {"lambent_actors.c", to_bytes(embedded::plugin_lambent_actors_c)},
                    {"lambent_tiles.c", to_bytes(embedded::plugin_lambent_tiles_c)},
                    {"lambent_object.c", to_bytes(embedded::plugin_lambent_object_c)},
                    {"lambent_colors.c", to_bytes(embedded::plugin_lambent_colors_c)},
                    {"lambent_events.c", to_bytes(embedded::plugin_lambent_events_c)}};
    const auto add_table = [&](const std::string& symbol, std::size_t size, const Bytes& bytes) {
        files[symbol + ".c"] = to_bytes(byte_table(symbol, size, bytes));
    };
    Tables tables;
    std::string rooms, objects;
    std::size_t most_cells = 1;
    for (const LitBackground& background : plugin.backgrounds) {
        files.insert(background.source.files.begin(), background.source.files.end());
        rooms += room_rows(background, tables);
        const Bytes& mailboxes = background.replaced.mailbox_of_cell.cells;
        most_cells = std::max(most_cells, mailboxes.size());
        if (background.replaced.mailboxes == 0) continue;
        add_table(background.symbol + "_mailboxes", mailboxes.size(), mailboxes);
        const Bytes rules = rule_bytes(background);
        add_table(background.symbol + "_rules", rules.size(), rules);
    }
    for (const LitObject& object : plugin.objects) {
        files.insert(object.source.files.begin(), object.source.files.end());
        objects += object_row(object, tables);
    }
    tables.add("room", rooms);
    tables.add("object", objects);
    files["lambent_tables.c"] = to_bytes(c_file(tables.text));
    add_table("lambent_blank_map", most_cells, {0});
    return files;
}

}  // namespace

Artifacts plugin_files(const Plugin& plugin) {
    // An event can load no other script.
    const std::string preamble =
        fmt::format("{}{}{}\n", written_by, constant("exported", facts_of(plugin)), embedded::plugin_common_js);
    const auto event = [&](std::string_view text) { return to_bytes(preamble + std::string(text)); };
    const Script about{{"type", "enginePlugin"},
                       {"name", "Lambent"},
                       {"author", "The Lambent project"},
                       {"description", "Lamps, shadows, times of day and lit models. Written by lambent export."},
                       {"version", "1.0.0"},
                       {"gbsVersion", "~" + project_version}};
    Artifacts files{
        {"plugin.json", to_bytes(about.dump(2) + '\n')},
        {"engine/engine.json", to_bytes(fmt::format("{{ \"version\": \"{}\", \"fields\": [] }}\n", engine_version))},
        {"engine/include/lambent.h", to_bytes(embedded::plugin_lambent_h)},
        {"events/eventLambentScene.js", event(embedded::plugin_scene_js)},
        {"events/eventLambentSun.js", event(embedded::plugin_sun_js)},
        {"events/eventLambentTime.js", event(embedded::plugin_time_js)},
        {"events/eventLambentLamp.js", event(embedded::plugin_lamp_js)},
        {"events/eventLambentActor.js", event(shadings_of(plugin).append(embedded::plugin_actor_js))},
        {"events/eventLambentObject.js", event(embedded::plugin_object_js)}};
    for (auto& [name, bytes] : engine_files(plugin)) files["engine/src/lambent" / name] = std::move(bytes);
    return files;
}

}  // namespace lambent::gbstudio
