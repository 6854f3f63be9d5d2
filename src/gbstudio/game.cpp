#include "gbstudio/game.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <glm/common.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "base/error.h"

namespace lambent::gbstudio {
namespace {

using Json = nlohmann::json;
using Path = std::filesystem::path;
using Strings = std::vector<std::string>;

// What GB Studio shows for a palette that is missing.
constexpr Palette green_palette{{{0xE8, 0xF8, 0xE0}, {0xB0, 0xF0, 0x88}, {0x50, 0x98, 0x78}, {0x20, 0x28, 0x50}}};

std::size_t parse_hex(std::string_view digits) {
    std::size_t number = 0;
    const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), number, 16);
    if (fault != std::errc{} || end != digits.data() + digits.size())
        throw std::invalid_argument("it has a number that is not hexadecimal");
    return number;
}

// Each run is two digits of a byte, and then "!" for one, or a count and "+".
std::vector<std::uint8_t> expand_runs(std::string_view text) {
    constexpr std::size_t most_cells = 1 << 16;
    std::vector<std::uint8_t> bytes;
    while (!text.empty()) {
        const std::size_t end = text.find_first_of("!+", 2);
        if (end == text.npos) throw std::invalid_argument("a run of cells is cut short");
        const std::size_t count = text[end] == '!' ? 1 : parse_hex(text.substr(2, end - 2));
        if (count > most_cells - bytes.size()) throw std::invalid_argument("it has too many cells");
        bytes.insert(bytes.end(), count, static_cast<std::uint8_t>(parse_hex(text.substr(0, 2))));
        text.remove_prefix(end + 1);
    }
    return bytes;
}

void read_resource(Files& files, const Path& path, const auto& take) {
    const Bytes text = files.read(path);
    const auto refuse = [&](const std::exception& fault) {
        throw Error(fmt::format("{}: is damaged: {}", path.string(), fault.what()),
                    "open the project in GB Studio, and save it");
    };
    try {
        take(Json::parse(std::string(text.begin(), text.end())));
    } catch (const Json::exception& fault) {
        refuse(fault);
    } catch (const std::invalid_argument& fault) {
        refuse(fault);
    }
}

// Those of this type, in a folder and below it. The depth is bounded in case a link leads round.
void read_resources(Files& files, const Path& folder, const std::string& type, const auto& take, int depth = 12) {
    for (const Path& name : files.list(folder)) {
        if (name.string().starts_with('.')) continue;
        if (name.extension() == ".gbsres") {
            read_resource(files, folder / name, [&](const Json& resource) {
                if (resource.value("_resourceType", "") == type) take(resource, folder);
            });
        } else if (depth > 0 && files.is_folder(folder / name)) {
            read_resources(files, folder / name, type, take, depth - 1);
        }
    }
}

void check_version(Files& files, const Path& folder) {
    const std::vector<Path> names = files.list(folder);
    const auto name = std::ranges::find_if(
        names, [](const Path& each) { return each.extension() == ".gbsproj" && !each.string().starts_with('.'); });
    if (name == names.end()) {
        throw Error(fmt::format("{}: has no GB Studio project, whose name would end in .gbsproj", folder.string()),
                    "export into your game's plugins folder, as in -o MyGame/plugins/lambent");
    }
    read_resource(files, folder / *name, [&](const Json& project) {
        const std::string version = project.value("_version", "");
        if (version == project_version) return;
        throw Error(fmt::format("{}: is a project of version {}, and the plugin is for {}", (folder / *name).string(),
                                version, project_version),
                    "open it in GB Studio 4.2, and save it");
    });
}

void check_engine(Files& files, const Path& folder) {
    const Path ejected = folder / "assets/engine/engine.json";
    if (!files.is_file(ejected)) return;
    read_resource(files, ejected, [&](const Json& engine) {
        const std::string version = engine.value("version", "");
        if (version == engine_version) return;
        throw Error(fmt::format("{}: is an engine of version {}, and the plugin is for {}", ejected.string(), version,
                                engine_version),
                    "eject the engine again from GB Studio 4.2, or remove the folder assets/engine");
    });
}

Asset asset_of(const Json& resource, const Path& in) {
    return {resource.at("id").get<std::string>(), in / Path(resource.value("filename", "")).filename()};
}

Sprite sprite_of(const Json& resource, const Path& in, const std::string& usual_mode) {
    constexpr int largest = 1 << 12;
    const auto pair = [&](const Json& from, const char* x, const char* y) {
        return glm::clamp(glm::ivec2(from.value(x, 0), from.value(y, 0)), -largest, largest);
    };
    const Json mode = resource.value("spriteMode", Json());
    Sprite sprite{asset_of(resource, in), glm::clamp(pair(resource, "canvasWidth", "canvasHeight"), 0, 256),
                  (mode.is_string() ? mode.get<std::string>() : usual_mode) == "8x8" ? 8 : 16};
    // Places count from the middle 16 pixels of the canvas, and up from its bottom.
    const glm::ivec2 origin(std::max(sprite.canvas.x - 16, 0) / 2, sprite.canvas.y - sprite.piece_height);
    for (const Json& state : resource.at("states")) {
        for (const Json& animation : state.at("animations")) {
            for (const Json& frame : animation.at("frames")) {
                auto& pieces = sprite.frames.emplace_back();
                for (const Json& tile : frame.at("tiles")) {
                    pieces.push_back({origin + pair(tile, "x", "y") * glm::ivec2(1, -1), pair(tile, "sliceX", "sliceY"),
                                      tile.value("flipX", false), tile.value("flipY", false)});
                }
            }
        }
    }
    return sprite;
}

std::optional<int> number_in(const Json& arguments, const char* key) {
    Json value = arguments.value(key, Json());
    if (value.is_object() && value.value("type", "") == "number") value = value.value("value", Json());
    if (!value.is_number()) return {};
    constexpr double largest = 1 << 15;
    return static_cast<int>(std::clamp(value.get<double>(), 0., largest));
}

// Notes the events that matter. It takes each shared script out of `scripts` as it follows a call of it.
void read_events(const Json& resource, std::map<std::string, const Json*>& scripts, Scene& scene) {
    for (std::vector<const Json*> left{&resource}; !left.empty();) {
        const Json& next = *left.back();
        left.pop_back();
        if (!next.is_structured()) continue;
        const bool is_event = next.contains("command") && next.contains("args") && next["args"].is_object();
        if (is_event && next["args"].value("__comment", Json()) == true) continue;
        for (const Json& part : next) left.push_back(&part);
        if (!is_event) continue;
        const Json& arguments = next["args"];
        const std::string command = next.value("command", "");
        const auto x = number_in(arguments, "x"), y = number_in(arguments, "y");
        const auto cell = x && y ? std::optional(glm::ivec2(*x, *y)) : std::nullopt;
        if (command == "EVENT_CALL_CUSTOM_EVENT") {
            if (const auto script = scripts.extract(arguments.value("customEventId", "")))
                left.push_back(script.mapped());
        } else if (command.starts_with("EVENT_REPLACE_TILE_XY")) {
            scene.replacements.push_back({cell, arguments.value("tilesetId", ""), number_in(arguments, "tileIndex"),
                                          command.ends_with("SEQUENCE") ? number_in(arguments, "frames") : 1,
                                          arguments.value("tileSize", "") == "16px" ? 2 : 1});
        } else if (command == "EVENT_LAMBENT_OBJECT" && arguments.value("state", "") != "off" && cell) {
            const Showing showing{arguments.value("object", ""), *cell};
            if (std::ranges::count(scene.showings, showing) == 0) scene.showings.push_back(showing);
        }
    }
}

}  // namespace

bool Scene::is_wall(int column, int row) const {
    // Light passes a platform that is solid from one side only.
    constexpr int all_sides = 0x0F;
    const std::size_t index = row * columns + column;
    return column < columns && index < collisions.size() && (collisions[index] & all_sides) == all_sides;
}

Game::Game(Files& files, Path root) : folder(std::move(root)) {
    check_version(files, folder);
    check_engine(files, folder);
    Strings default_palettes;
    std::string color_mode, sprite_mode;
    read_resource(files, folder / "project/settings.gbsres", [&](const Json& settings) {
        color_mode = settings.value("colorMode", "mono");
        sprite_mode = settings.value("spriteMode", "");
        if (color_mode == "mono") {
            throw Error(folder.string() + ": the game is monochrome, and light needs colour",
                        "in GB Studio's Settings, set Color Mode to Color + Monochrome or Color Only, and save");
        }
        corrects_colors = settings.value("colorCorrection", "default") != "none";
        default_palettes = settings.value("defaultBackgroundPaletteIds", Strings{});
    });

    std::map<std::string, Palette> palettes{{"dmg", green_palette}};
    read_resources(files, folder / "project/palettes", "palette", [&](const Json& resource, const Path& /*in*/) {
        Palette& palette = palettes[resource.at("id").get<std::string>()];
        for (std::size_t i = 0; i < palette.size(); ++i) {
            const std::size_t rgb = parse_hex(resource.at("colors").at(i).get<std::string>());
            palette[i] = {std::uint8_t(rgb >> 16), std::uint8_t(rgb >> 8), std::uint8_t(rgb)};
        }
    });
    read_resources(files, folder / "assets/backgrounds", "background", [&](const Json& resource, const Path& in) {
        const Json twin = resource.value("monoOverrideId", Json());
        backgrounds.push_back({asset_of(resource, in), resource.value("autoColor", false),
                               twin.is_string() && !twin.get<std::string>().empty(),
                               expand_runs(resource.value("tileColors", ""))});
    });
    read_resources(files, folder / "assets/sprites", "sprite", [&](const Json& resource, const Path& in) {
        sprites.push_back(sprite_of(resource, in, sprite_mode));
    });
    read_resources(files, folder / "assets/tilesets", "tileset",
                   [&](const Json& resource, const Path& in) { tilesets.push_back(asset_of(resource, in)); });
    std::map<std::string, Json> scripts;
    read_resources(files, folder / "project/scripts", "script", [&](const Json& resource, const Path& /*in*/) {
        scripts[resource.at("id").get<std::string>()] = resource;
    });
    read_resources(files, folder / "project/scenes", "scene", [&](const Json& resource, const Path& in) {
        const std::string own_mode = resource.value("colorModeOverride", "none");
        Scene scene{.id = resource.at("id").get<std::string>(),
                    .name = resource.value("name", ""),
                    .background = resource.value("backgroundId", ""),
                    .is_logo = resource.value("type", "") == "LOGO",
                    .has_parallax = resource.contains("parallax") && !resource["parallax"].empty(),
                    .is_color_only = (own_mode == "none" ? color_mode : own_mode) == "color",
                    .columns = std::clamp(resource.value("width", 0), 0, 255),
                    .collisions = expand_runs(resource.value("collisions", ""))};
        std::map<std::string, const Json*> uncalled;
        for (const auto& [id, script] : scripts) uncalled[id] = &script;
        const auto add_events = [&](const Json& owner, const Path& /*in*/) { read_events(owner, uncalled, scene); };
        add_events(resource, in);
        read_resources(files, in / "actors", "actor", add_events);
        read_resources(files, in / "triggers", "trigger", add_events);
        const Json own = resource.value("paletteIds", Json::array());
        for (std::size_t i = 0; i < scene.palettes.size(); ++i) {
            auto found =
                i < own.size() && own[i].is_string() ? palettes.find(own[i].get<std::string>()) : palettes.end();
            if (found == palettes.end() && i < default_palettes.size()) found = palettes.find(default_palettes[i]);
            scene.palettes[i] = found == palettes.end() ? green_palette : found->second;
        }
        scenes.push_back(std::move(scene));
    });
}

}  // namespace lambent::gbstudio
