#include "gbstudio/game.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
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

std::string obstacle_in(const Json& scene) {
    if (scene.value("type", "") == "LOGO") return "it is a logo";
    return scene.contains("parallax") && !scene["parallax"].empty() ? "it has parallax" : "";
}

}  // namespace

bool Scene::is_wall(int column, int row) const {
    // Light passes a platform that is solid from one side only.
    constexpr int all_sides = 0x0F;
    const std::size_t index = row * columns + column;
    return column < columns && index < collisions.size() && (collisions[index] & all_sides) == all_sides;
}

Game::Game(Files& files, const Path& folder) {
    check_version(files, folder);
    Strings default_palettes;
    read_resource(files, folder / "project/settings.gbsres", [&](const Json& settings) {
        if (settings.value("colorMode", "mono") == "mono") {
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
    const auto add_background = [&](const Json& resource, const Path& in) {
        backgrounds.push_back({resource.at("id").get<std::string>(),
                               in.lexically_relative(folder) / Path(resource.value("filename", "")).filename(),
                               resource.value("autoColor", false), expand_runs(resource.value("tileColors", ""))});
    };
    read_resources(files, folder / "assets/backgrounds", "background", add_background);
    read_resources(files, folder / "project/scenes", "scene", [&](const Json& resource, const Path& /*in*/) {
        Scene scene{.id = resource.at("id").get<std::string>(),
                    .name = resource.value("name", ""),
                    .background = resource.value("backgroundId", ""),
                    .obstacle = obstacle_in(resource),
                    .columns = std::clamp(resource.value("width", 0), 0, 255),
                    .collisions = expand_runs(resource.value("collisions", ""))};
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

Picture paint(const Image& image, const Background& background, const Scene& scene) {
    Picture picture(image.width, image.height);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const glm::u8vec4 pixel = image.srgb(x, y);
            const std::size_t cell = y / 8 * (image.width / 8) + x / 8;
            const int palette = cell < background.tile_colors.size() ? background.tile_colors[cell] & 7 : 0;
            // GB Studio tells the shades apart by their green.
            const int shade = (pixel.g < 205) + (pixel.g < 130) + (pixel.g < 65);
            picture(x, y) =
                background.has_own_colors ? Rgb8{pixel.r, pixel.g, pixel.b} : scene.palettes[palette][shade];
        }
    }
    return picture;
}

}  // namespace lambent::gbstudio
