#include "driver/load_project.h"

#include <algorithm>

#include "base/error.h"
#include "base/names.h"
#include "import/text.h"
#include "project/project_file.h"
#include "project/whole_game.h"

namespace lambent {
namespace {

bool is_project_file(const std::filesystem::path& path) { return extension_of(path) == ".toml"; }

Project project_of(Files& files, const std::vector<std::filesystem::path>& inputs) {
    if (std::ranges::none_of(inputs, is_project_file)) return {.inputs = inputs};
    if (inputs.size() > 1) throw UsageError("a project file must be the only input", "list the others in it");
    constexpr std::uintmax_t largest_project_file = 4 << 20;
    const Bytes text = files.read(inputs[0], largest_project_file);
    Project project = parse_project_file(as_text(text), inputs[0]);
    if (!project.whole_game && std::ranges::any_of(project.inputs, is_project_file)) {
        throw Error(inputs[0].string() + ": its input is a project file", "name a model or images");
    }
    return project;
}

void apply_flags(Project& project, const Settings& flags) {
    for (const OptionGroup& group : project_options()) {
        for (const Option& option : group.options) {
            const auto flag = flags.find(option.name);
            if (flag == flags.end()) continue;
            try {
                option.set(project, flag->second);
            } catch (const Error& wrong) {
                throw UsageError("--" + flag->first + ": " + wrong.what(), wrong.help());
            }
            project.flags.insert(*flag);
            project.keys.erase(flag->first);
        }
    }
}

}  // namespace

Project load_project(Files& files, const std::vector<std::filesystem::path>& inputs, const Settings& flags,
                     bool may_be_whole_game) {
    Project project = project_of(files, inputs);
    apply_flags(project, flags);
    if (!project.whole_game) return project;
    if (!may_be_whole_game) {
        throw Error(inputs[0].string() + ": it lists a Game Boy game's assets, which can only be exported",
                    "run lambent export with --for gbdk or --for rgbds, or name one of its inputs");
    }
    for (WholeGame::Asset& asset : project.whole_game->assets) {
        if (std::ranges::any_of(asset.project.inputs, is_project_file)) {
            throw Error(inputs[0].string() + ": the input of " + asset.project.name + " is a project file",
                        "name a model or images");
        }
        apply_flags(asset.project, flags);
    }
    return project;
}

}  // namespace lambent
