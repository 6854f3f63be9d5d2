#include "driver/plugin_target.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "driver/check_settings.h"
#include "driver/load_input.h"
#include "driver/targets.h"
#include "gbstudio/plugin_files.h"
#include "import/image/image_file.h"
#include "project/whole_game.h"

namespace lambent {
namespace {

// An event names a scene, or an object in its place, in one byte.
constexpr std::size_t most_of_a_kind = 255;

// What each kind of input is compiled as.
constexpr only::Cases background_use = only::images | only::lamp, sprite_use = only::images | only::sprite,
                      model_use = only::models | only::palette;

bool is_for(const std::string& setting, only::Cases use) {
    // A sprite keeps the game's own frames and palettes.
    if (use == sprite_use) return setting == "depth";
    const Scope& scope = find_option(setting)->scope;
    return scope.takes(only::inputs, use) && scope.takes(only::gbc_engines, use) &&
           (use == model_use || setting != "palette-count");
}

// GB Studio decides what these settings would.
void refuse_what_the_game_sets(Project& project, Report& report) {
    std::set<std::string, std::less<>> names{"engine", "layer",    "walls",      "moving-lamps",
                                             "tiles",  "backdrop", "background", "rows"};
    for (const Option& option : game_options()) names.emplace(option.name);
    names.erase("palette-count");
    for (const std::string& name : names) {
        if (project.flags.contains(name)) throw UsageError("--" + name + " is not for GB Studio", "leave it out");
        const std::pair<std::string, std::string> line{"not used",
                                                       "the project file's " + name + " is not for GB Studio"};
        if (project.keys.erase(name) > 0 && std::ranges::count(report.lines, line) == 0) report.lines.push_back(line);
    }
    project.target = Target::gbdk;
    project.gbc.layer = Layer::picture;
    project.gbc.moving_lamps.reset();
    project.input.rows.reset();
}

// The one in the game whose bytes it has, so it may be a copy. Names tell apart those that are alike.
template <class Asset>
const Asset* find_asset(const std::vector<Asset>& assets, const std::filesystem::path& input, Files& files) {
    const Asset* found = nullptr;
    for (const Asset& asset : assets) {
        const std::filesystem::path& own = asset.file;
        if (own.filename() != input.filename() || !files.is_file(own) || files.read(own) != files.read(input)) continue;
        if (!found || own.parent_path().filename() == input.parent_path().filename()) found = &asset;
    }
    return found;
}

struct PluginInput {
    Project project;  // with this input alone
    only::Cases use = model_use;
    const gbstudio::Background* background = nullptr;
    const gbstudio::Sprite* sprite = nullptr;
};

PluginInput identify(Project project, const std::filesystem::path& path, const gbstudio::Game& game, Files& files) {
    project.inputs = {path};
    PluginInput input{std::move(project)};
    if (input_kind(input.project, files) == only::models) return input;
    input.background = find_asset(game.backgrounds, path, files);
    input.sprite = find_asset(game.sprites, path, files);
    input.use = input.background ? background_use : sprite_use;
    if (input.background || input.sprite) return input;
    throw Error(path.string() + ": is not one of the game's backgrounds or sprites, nor a model",
                "put it in the game's assets/backgrounds or assets/sprites, use it in a scene, and save the project");
}

// Each input keeps the settings that are for its kind. Those that are for no input stay, to be refused.
void share_out_settings(std::vector<PluginInput>& inputs, Report& report) {
    std::set<only::Cases> uses;
    for (const PluginInput& input : inputs) uses.insert(input.use);
    for (PluginInput& input : inputs) {
        Project& project = input.project;
        const auto is_for_none = [&](const std::string& name) {
            return std::ranges::none_of(uses, [&](only::Cases use) { return is_for(name, use); });
        };
        for (Settings* settings : {&project.flags, &project.keys}) {
            std::erase_if(*settings,
                          [&](const auto& each) { return !is_for(each.first, input.use) && !is_for_none(each.first); });
        }
        if (!is_for("palette-count", input.use) && project.flags.contains("palette-count"))
            throw UsageError("--palette-count is only for models", "leave it out");
        if (input.use == sprite_use) continue;
        project.gbc.engine = input.use == model_use ? Engine::palette : Engine::lamp;
        if (input.use == background_use && uses.contains(model_use)) {
            project.input.size.reset();
            project.input.parts.clear();
            project.input.hide.clear();
        }
        check_settings(project, input.use, report);
    }
}

std::vector<PluginInput> list_inputs(const Project& whole, const gbstudio::Game& game, const ImportLog& log) {
    std::vector<Project> projects;
    if (!whole.whole_game) projects.push_back(whole);
    for (const WholeGame::Asset& asset : whole.whole_game ? whole.whole_game->assets : decltype(WholeGame::assets){})
        projects.push_back(asset.project);
    std::vector<PluginInput> inputs;
    for (Project& project : projects) {
        refuse_what_the_game_sets(project, log.report);
        if (!game.corrects_colors && !project.gbc.lcd) project.gbc.lcd = Lcd::raw;
        for (const std::filesystem::path& path : project.inputs) {
            inputs.push_back(identify(project, path, game, log.files));
            if (!whole.whole_game) inputs.back().project.name = path.stem().string();
        }
    }
    if (std::ranges::all_of(inputs, [](const PluginInput& input) { return input.use == sprite_use; })) {
        throw UsageError("a sprite is lit only in a lit scene, and there is no background to light",
                         "give the scene's background too, from the game's assets/backgrounds");
    }
    share_out_settings(inputs, log.report);
    return inputs;
}

// Those that colour it alike go together.
std::vector<std::vector<gbstudio::Scene>> scenes_showing(const gbstudio::Game& game,
                                                         const gbstudio::Background& background, Report& report) {
    std::vector<std::vector<gbstudio::Scene>> groups;
    for (const gbstudio::Scene& scene : game.scenes) {
        if (scene.background != background.id) continue;
        if (scene.is_logo || scene.has_parallax) {
            report.say("skipped", fmt::format("the scene {}, since it {}", scene.name,
                                              scene.is_logo ? "is a logo" : "has parallax"));
            continue;
        }
        const auto alike = std::ranges::find_if(groups, [&](const auto& group) {
            return background.has_own_colors || group[0].palettes == scene.palettes;
        });
        (alike == groups.end() ? groups.emplace_back() : *alike).push_back(scene);
    }
    return groups;
}

class PluginMaker {
public:
    PluginMaker(const gbstudio::Game& game, const ImportLog& log) : game_(game), log_(log) {}

    void add(const PluginInput& input) {
        if (input.use == model_use) return add_model(input.project);
        const gbstudio::Asset* asset = input.background;
        if (!done_.insert(asset ? asset : input.sprite).second) return;
        asset ? add_background(input.project, *input.background) : add_sprite(input.project, *input.sprite);
    }

    gbstudio::Plugin plugin;
    std::size_t lit_scenes = 0;

private:
    void add_background(const Project& project, const gbstudio::Background& background) {
        const auto groups = scenes_showing(game_, background, log_.report);
        if (groups.empty()) {
            throw Error(project.inputs[0].string() + ": is in no scene that can be lit",
                        "use it in a scene that has no parallax and is not a logo, and save the project");
        }
        for (const auto& group : groups) {
            lit_scenes += group.size();
            if (lit_scenes > most_of_a_kind)
                throw Error(fmt::format("a game can light {} scenes", most_of_a_kind), "give fewer backgrounds");
            std::vector<std::string> names;
            names.reserve(group.size());
            for (const gbstudio::Scene& scene : group) names.push_back(scene.name);
            log_.report.say("background",
                            fmt::format("{}, in {}", background.file.filename().string(), fmt::join(names, ", ")));
            plugin.backgrounds.emplace_back(project, game_, background, group,
                                            fmt::format("lambent{}", plugin.backgrounds.size() + 1), log_);
        }
    }

    void add_sprite(const Project& project, const gbstudio::Sprite& sprite) {
        plugin.sprites.emplace_back(sprite, load_image(log_.files, project.inputs[0]), project.input.depth.value_or(1));
        log_.report.say("sprite", sprite.file.filename().string() + ", shaded from eight sides");
    }

    void add_model(const Project& project) {
        if (!plugin.models.insert(project.name).second) {
            throw UsageError(
                fmt::format("{}: another model is also called {}", project.inputs[0].string(), project.name),
                "give each model once, and rename one if two have the same name");
        }
        const auto exporter = [](const Project& placed, const ImportLog& log, const ExportPrinter& print) {
            Compilation compilation;
            compile_for_gbc(placed, log, compilation, print);
            return compilation.gbc;
        };
        const std::size_t before = plugin.objects.size();
        for (const gbstudio::Scene& scene : game_.scenes) {
            for (const gbstudio::Showing& showing : scene.showings) {
                if (showing.object != project.name) continue;
                if (plugin.objects.size() == most_of_a_kind)
                    throw Error(fmt::format("a game can show {} objects", most_of_a_kind), "give fewer models");
                plugin.objects.emplace_back(project, game_, scene, showing,
                                            fmt::format("lambent_model{}", plugin.objects.size() + 1), log_, exporter);
            }
        }
        if (plugin.objects.size() > before) return;
        log_.report.say("object",
                        project.name + ", in no scene yet: add Show an Object, save the project, and export again");
    }

    const gbstudio::Game& game_;
    const ImportLog& log_;
    std::set<const gbstudio::Asset*> done_;
};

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
    const ImportLog log{compilation.report, files, progress};
    const gbstudio::Game read(files, game);
    PluginMaker maker(read, log);
    for (const PluginInput& input : list_inputs(project, read, log)) maker.add(input);
    const gbstudio::Plugin& plugin = maker.plugin;
    compilation.report.record("scenes", static_cast<std::int64_t>(maker.lit_scenes));
    compilation.report.record("objects", std::ssize(plugin.objects));
    compilation.artifacts = gbstudio::plugin_files(plugin);
    if (!plugin.objects.empty()) compilation.gbc = plugin.objects[0].pictures;
    if (!plugin.backgrounds.empty()) compilation.gbc = plugin.backgrounds[0].pictures;
    return compilation;
}

}  // namespace lambent
