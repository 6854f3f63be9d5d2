#include "gbstudio/plugin_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/source_text.h"
#include "embedded/plugin_actor_js.h"
#include "embedded/plugin_common_js.h"
#include "embedded/plugin_lambent_colors_c.h"
#include "embedded/plugin_lambent_events_c.h"
#include "embedded/plugin_lambent_h.h"
#include "embedded/plugin_lambent_scene_c.h"
#include "embedded/plugin_lamp_js.h"
#include "embedded/plugin_scene_js.h"
#include "embedded/plugin_sun_js.h"
#include "embedded/plugin_time_js.h"

namespace lambent::gbstudio {
namespace {

constexpr std::string_view written_by = "// Written by lambent export.\n";

std::string channels(Rgb8 color) { return fmt::format("{}, {}, {}", color.r, color.g, color.b); }

std::string js_string(std::string_view text) {
    std::string quoted = "\"";
    for (const unsigned char letter : text) {
        const bool is_plain = letter >= ' ' && letter != '"' && letter != '\\';
        quoted += is_plain ? std::string(1, static_cast<char>(letter)) : fmt::format("\\u{:04x}", letter);
    }
    return quoted + '"';
}

// As scene.js works it out, to see whether the walls have changed since the export.
unsigned wall_checksum(const Scene& scene) {
    unsigned sum = 0;
    for (int i = 0; scene.columns > 0 && i < std::ssize(scene.collisions); ++i) {
        if (scene.is_wall(i % scene.columns, i / scene.columns)) sum = (sum * 31 + i + 1) % 65521;
    }
    return sum;
}

// Every event starts with what it must know of the export, since it can load no other file.
std::string event_preamble(std::span<const LitBackground> backgrounds) {
    std::string scenes;
    int number = 0;
    for (const LitBackground& background : backgrounds) {
        for (const auto& room : background.rooms) {
            scenes += fmt::format("    {}: {{ number: {}, background: {}, walls: {} }},\n", js_string(room.scene.id),
                                  ++number, js_string(room.scene.background), wall_checksum(room.scene));
        }
    }
    return fmt::format(
        "{}const exported = {{\n  version: \"{}\",\n  radius: {},\n  lampColor: [{}],\n  scenes: {{\n{}  "
        "}},\n}};\n\n{}\n",
        written_by, project_version, backgrounds[0].radius, channels(backgrounds[0].lamp_color), scenes,
        embedded::plugin_common_js);
}

std::string rooms_source(std::span<const LitBackground> backgrounds) {
    std::string declarations, rooms;
    for (const LitBackground& background : backgrounds) {
        std::vector<std::string> pointers;
        for (const std::string_view routine : gbc::studio::StudioHost::routines) {
            declarations +=
                fmt::format("BANKREF_EXTERN({0}_{1})\nextern const UBYTE {0}_{1}[];\n", background.symbol, routine);
            pointers.push_back(fmt::format("TO_FAR_PTR_T({}_{})", background.symbol, routine));
        }
        for (std::size_t i = 0; i < background.rooms.size(); ++i) {
            const auto& room = background.rooms[i];
            rooms += fmt::format("    // {}\n    {{{},\n     (lambent_map_t*)0x{:04X}, {}, {}, {}, {{{}}}, {{{}}}}},\n",
                                 to_comment(room.scene.name), fmt::join(pointers, ", "), background.source.settings, i,
                                 room.shared_tiles, background.radius, channels(background.night),
                                 channels(background.lamp_color));
        }
    }
    return fmt::format(R"({}#pragma bank 255

#include "lambent.h"

{}
static const lambent_room_t rooms[] = {{
{}}};

void lambent_load_room(UBYTE number) BANKED {{ lambent_room = rooms[number - 1]; }}
)",
                       written_by, declarations, rooms);
}

std::string blank_map_source(std::span<const LitBackground> backgrounds) {
    const int cells = std::ranges::max_element(backgrounds, {}, &LitBackground::cells)->cells;
    return fmt::format(R"({}#pragma bank 255

#include "lambent.h"

BANKREF(lambent_blank_map)
const UBYTE lambent_blank_map[{}] = {{0}};
)",
                       written_by, cells);
}

}  // namespace

Artifacts plugin_files(std::span<const LitBackground> backgrounds) {
    const std::filesystem::path source = "engine/src/lambent";
    const std::string preamble = event_preamble(backgrounds);
    const auto event = [&](std::string_view text) { return to_bytes(preamble + std::string(text)); };
    Artifacts files{
        {"plugin.json", to_bytes(fmt::format(R"({{
  "type": "enginePlugin",
  "name": "Lambent",
  "author": "The Lambent project",
  "description": "Lamps, shadows and times of day. Written by lambent export.",
  "version": "1.0.0",
  "gbsVersion": "~{}"
}}
)",
                                             project_version))},
        {"engine/engine.json", to_bytes(fmt::format("{{ \"version\": \"{}\", \"fields\": [] }}\n", engine_version))},
        {"engine/include/lambent.h", to_bytes(embedded::plugin_lambent_h)},
        {source / "lambent_scene.c", to_bytes(embedded::plugin_lambent_scene_c)},
        {source / "lambent_colors.c", to_bytes(embedded::plugin_lambent_colors_c)},
        {source / "lambent_events.c", to_bytes(embedded::plugin_lambent_events_c)},
        {source / "lambent_rooms.c", to_bytes(rooms_source(backgrounds))},
        {source / "lambent_blank_map.c", to_bytes(blank_map_source(backgrounds))},
        {"events/eventLambentScene.js", event(embedded::plugin_scene_js)},
        {"events/eventLambentSun.js", event(embedded::plugin_sun_js)},
        {"events/eventLambentTime.js", event(embedded::plugin_time_js)},
        {"events/eventLambentLamp.js", event(embedded::plugin_lamp_js)},
        {"events/eventLambentActor.js", event(embedded::plugin_actor_js)}};
    for (const LitBackground& background : backgrounds) {
        for (const auto& [name, bytes] : background.source.files) files[source / name] = bytes;
    }
    return files;
}

}  // namespace lambent::gbstudio
