#include "plan.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <optional>
#include <ranges>
#include <sstream>

#include "base/error.h"
#include "base/names.h"
#include "driver/check_settings.h"
#include "driver/load_input.h"
#include "driver/load_project.h"
#include "driver/targets.h"
#include "gbc/engine_choice.h"
#include "project/project_file.h"

namespace lambent::studio {
namespace {

using nlohmann::json;

bool accepts(const Option& option, std::string_view value) {
    try {
        Project unused;
        option.set(unused, value);
        return true;
    } catch (const Error&) {
        return false;
    }
}

// Values to try an option with, since a value may bring its own engine, as --look classic does.
std::vector<std::string> trial_values(const Option& option) {
    if (auto choices = option.choices(); !choices.empty()) return choices;
    for (const char* value : {"1", "4", "64", "4096", "fff", "1,1", "000,555,aaa,fff"}) {
        if (accepts(option, value)) return {value};
    }
    return {};
}

// Asks the compiler's own check whether settings take effect, for one input and console.
class Judge {
public:
    Judge(Files& files, const Project& project, bool is_n64)
        : files_(files), inputs_(project.inputs), kind_(input_kind(project, files)), is_n64_(is_n64) {}

    only::Cases kind() const { return kind_; }
    bool is_for_console(const Option& option) const { return target_for(option).has_value(); }

    // `stage` is the Nintendo 64's, where the settings do not name it, or 0 if it is unknown.
    bool takes_effect(const Option& option, const Settings& settings, only::Cases stage = 0) const {
        Project project = load_project(files_, inputs_, settings);
        project.target = *target_for(option);
        std::erase_if(project.flags, [&](const auto& flag) { return flag.first != option.name; });
        if (const auto named = settings.find("stage"); named != settings.end())
            stage = named->second == "scene" ? only::scene : only::object;
        if (kind_ == only::tiled_maps) choose_for_tiled_map(project);
        const auto host = project.target == Target::gbc_rom ? gbc::HostKind::viewer : gbc::HostKind::game;
        try {
            Report unused;
            const auto engine = is_n64_ ? stage : static_cast<only::Cases>(gbc::choose_engine(project, host).engine);
            check_settings(project, kind_ | engine, unused);
            return true;
        } catch (const UsageError&) {
            return false;
        }
    }

    bool could_take_effect(const Option& option, Settings settings, only::Cases stage) const {
        if (!is_for_console(option)) return false;
        if (settings.contains(option.name)) return true;
        const std::vector<std::string> values = trial_values(option);
        return values.empty() || std::ranges::any_of(values, [&](const std::string& value) {
                   settings[std::string(option.name)] = value;
                   return value != option.scope.idle_value && takes_effect(option, settings, stage);
               });
    }

    // One at a time, since leaving one out may give another its effect back. Those for the other console stay.
    void leave_out_idle(Settings& settings) const {
        const auto is_idle = [&](const auto& setting) {
            const Option& option = *find_option(setting.first);
            return is_for_console(option) && !takes_effect(option, settings);
        };
        for (auto idle = settings.begin(); (idle = std::ranges::find_if(settings, is_idle)) != settings.end();)
            settings.erase(idle);
    }

private:
    // The ROM if the option is for that, or else an export.
    std::optional<Target> target_for(const Option& option) const {
        const only::Cases console = is_n64_ ? only::n64 : only::gbc;
        for (only::Cases target = 1; target <= console; target <<= 1) {
            if (target & console && option.scope.takes(only::targets, target)) return static_cast<Target>(target);
        }
        return {};
    }

    Files& files_;
    std::vector<std::filesystem::path> inputs_;
    only::Cases kind_;
    bool is_n64_;
};

// The user's own project file, with its comments and parts, but with these settings in place of its own.
std::string with_settings(std::string text, const Settings& settings) {
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    std::set<toml::source_index> replaced;
    for (const auto& [key, value] : toml::parse(text)) {
        if (!find_option(key.str())) continue;
        for (auto line = key.source().begin.line; line <= value.source().end.line; ++line) replaced.insert(line);
    }
    toml::table keys;
    for (const auto& [name, value] : settings) keys.insert(name, value);
    std::ostringstream out;
    if (!keys.empty()) out << keys << "\n\n";
    std::istringstream lines(text);
    toml::source_index number = 0;
    for (std::string line; std::getline(lines, line);) {
        if (!replaced.contains(++number)) out << line << '\n';
    }
    return out.str();
}

Settings with_paths_from(const std::filesystem::path& folder, Settings settings) {
    for (auto& [name, value] : settings) {
        if (find_option(name)->value_name == "FILE" && value != "none")
            value = ("/" / std::filesystem::path(value)).lexically_normal().lexically_relative("/" / folder).string();
    }
    return settings;
}

json describe(const Option& option, const Project& named) {
    const auto key = named.keys.find(option.name);
    return {{"name", option.name},
            {"form", option.value_name},
            {"help", option.help},
            {"choices", option.choices()},
            {"saved", key == named.keys.end() ? "" : key->second}};
}

}  // namespace

json make_plan(const json& request, Files& files) {
    const auto names = request.at("inputs").get<std::vector<std::string>>();
    const std::vector<std::filesystem::path> inputs(names.begin(), names.end());
    const Project named = load_project(files, inputs, {}, true);
    if (named.whole_game) {
        const Bytes text = files.read(inputs[0]);
        return {{"isWholeGame", true},
                {"groups", json::array()},
                {"file", names[0]},
                {"text", std::string(text.begin(), text.end())}};
    }
    const bool has_own_file = extension_of(inputs.at(0)) == ".toml";
    const Judge judge(files, named, request.at("console") == "n64");

    Settings settings = named.keys;
    json plan, mistakes = json::object();
    for (const auto& [name, given] : request.at("settings").items()) {
        const auto value = given.get<std::string>();
        settings.erase(name);
        if (value.empty() || !find_option(name)) continue;
        try {
            load_project(files, named.inputs, {{name, value}});
            settings[name] = value;
        } catch (const Error& wrong) {
            mistakes[name] = {{"message", wrong.what()}, {"help", wrong.help()}};
        }
    }
    judge.leave_out_idle(settings);

    const std::string stage = request.value("stage", "");
    const only::Cases known_stage = stage.empty() ? 0 : stage == "scene" ? only::scene : only::object;
    plan["groups"] = json::array();
    for (const OptionGroup& group : project_options()) {
        json fields = json::array();
        for (const Option& option : group.options) {
            if (!judge.could_take_effect(option, settings, known_stage)) continue;
            json& field = fields.emplace_back(describe(option, named));
            if (const std::string name(option.name); mistakes.contains(name)) field["mistake"] = mistakes[name];
        }
        if (!fields.empty()) plan["groups"].push_back({{"heading", group.heading}, {"fields", fields}});
    }

    if (has_own_file) {
        const Bytes text = files.read(inputs[0]);
        plan["file"] = names[0];
        plan["text"] = with_settings({text.begin(), text.end()}, with_paths_from(inputs[0].parent_path(), settings));
    } else {
        plan["file"] = "lambent.toml";
        plan["text"] = write_project_file(inputs, judge.kind(), settings, {});
    }
    return plan;
}

}  // namespace lambent::studio
