#include "driver/plugin_target.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "driver/check_settings.h"
#include "gbstudio/plugin_files.h"

namespace lambent {
namespace {

// An event names a scene in one byte.
constexpr std::size_t most_lit_scenes = 255;

// GB Studio decides what these settings would.
void refuse_what_the_game_sets(const Project& project, Report& report) {
    if (project.whole_game)
        throw UsageError("a project file's [assets] are not for GB Studio", "list the backgrounds as its input");
    std::set<std::string, std::less<>> names{"engine", "layer", "walls", "moving-lamps", "tiles"};
    for (const Option& option : game_options()) names.emplace(option.name);
    for (const auto& flag : project.flags) {
        if (names.contains(flag.first)) throw UsageError("--" + flag.first + " is not for GB Studio", "leave it out");
    }
    for (const auto& key : project.keys) {
        if (names.contains(key.first))
            report.say("not used", "the project file's " + key.first + " is not for GB Studio");
    }
}

// The one in the game whose bytes it has, so it may be a copy. Names tell apart those that are alike.
const gbstudio::Background* find_background(const gbstudio::Game& game, const std::filesystem::path& folder,
                                            const std::filesystem::path& input, Files& files) {
    const Bytes bytes = files.read(input);
    const gbstudio::Background* found = nullptr;
    for (const gbstudio::Background& background : game.backgrounds) {
        const std::filesystem::path own = folder / background.file;
        if (own.filename() != input.filename() || !files.is_file(own) || files.read(own) != bytes) continue;
        if (!found || own.parent_path().filename() == input.parent_path().filename()) found = &background;
    }
    return found;
}

// Those that colour it alike go together.
std::vector<std::vector<gbstudio::Scene>> scenes_showing(const gbstudio::Game& game,
                                                         const gbstudio::Background& background, Report& report) {
    std::vector<std::vector<gbstudio::Scene>> groups;
    for (const gbstudio::Scene& scene : game.scenes) {
        if (scene.background != background.id) continue;
        if (!scene.obstacle.empty()) {
            report.say("skipped", fmt::format("the scene {}, since {}", scene.name, scene.obstacle));
            continue;
        }
        const auto alike = std::ranges::find_if(groups, [&](const auto& group) {
            return background.has_own_colors || group[0].palettes == scene.palettes;
        });
        (alike == groups.end() ? groups.emplace_back() : *alike).push_back(scene);
    }
    return groups;
}

}  // namespace

std::filesystem::path game_of_plugin(const std::filesystem::path& plugin) {
    for (const std::filesystem::path& whole : {plugin, absolute(plugin)}) {
        std::filesystem::path folder = (whole / "").lexically_normal().parent_path().parent_path();
        for (; folder.has_relative_path(); folder = folder.parent_path()) {
            if (folder.filename() == "plugins") return folder.has_parent_path() ? folder.parent_path() : ".";
        }
    }
    throw UsageError(plugin.string() + ": is not within a game's plugins folder",
                     "give it a folder of its own there, as in -o MyGame/plugins/lambent");
}

Compilation compile_plugin(const Project& project, const std::filesystem::path& game, Files& files,
                           const Progress& progress) {
    Compilation compilation;
    Report& report = compilation.report;
    refuse_what_the_game_sets(project, report);
    const gbstudio::Game read(files, game);
    Project one = project;
    one.gbc.engine = Engine::lamp;
    one.gbc.layer = Layer::picture;
    one.gbc.moving_lamps.reset();
    if (!read.corrects_colors && !one.gbc.lcd) one.gbc.lcd = Lcd::raw;
    check_settings(one, only::images | only::lamp, report);

    std::vector<gbstudio::LitBackground> lit;
    std::set<std::string> done;
    std::size_t scenes = 0;
    for (const std::filesystem::path& input : project.inputs) {
        const gbstudio::Background* background = find_background(read, game, input, files);
        if (!background && files.is_file(game / "assets/sprites" / input.filename())) {
            report.say("skipped", input.string() + ", a sprite: the event Light an Actor needs no export of it");
            continue;
        }
        if (!background) {
            throw Error(input.string() + ": is not one of the game's backgrounds",
                        "put it in the game's assets/backgrounds, use it in a scene, and save the project");
        }
        if (!done.insert(background->id).second) continue;
        const auto groups = scenes_showing(read, *background, report);
        if (groups.empty()) {
            throw Error(input.string() + ": is in no scene that can be lit",
                        "use it in a scene that has no parallax and is not a logo, and save the project");
        }
        one.inputs = {input};
        for (const auto& group : groups) {
            scenes += group.size();
            if (scenes > most_lit_scenes)
                throw Error(fmt::format("a game can light {} scenes", most_lit_scenes), "give fewer backgrounds");
            std::vector<std::string> names;
            names.reserve(group.size());
            for (const gbstudio::Scene& scene : group) names.push_back(scene.name);
            report.say("background", fmt::format("{}, in {}", input.filename().string(), fmt::join(names, ", ")));
            lit.emplace_back(one, *background, group, fmt::format("lambent{}", lit.size() + 1),
                             ImportLog{report, files, progress});
        }
    }
    if (lit.empty()) throw UsageError("there is no background to light", "give one from the game's assets/backgrounds");
    report.record("scenes", static_cast<std::int64_t>(scenes));
    compilation.artifacts = gbstudio::plugin_files(lit);
    compilation.gbc = lit[0].pictures;
    return compilation;
}

}  // namespace lambent
