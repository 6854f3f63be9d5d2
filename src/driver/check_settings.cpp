#include "driver/check_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "base/error.h"

namespace lambent {
namespace {

// Why a setting has no effect.
struct Idleness {
    std::string reason;  // follows the setting's name
    std::string fix = "leave it out";
    bool is_strict = false;
};

std::optional<Idleness> idle_for_input(const Scope& scope, only::Cases use) {
    if (scope.takes(only::inputs, use)) return {};
    return Idleness{.reason = "is only for " + scope.words(only::inputs),
                    .is_strict = (scope.cases & only::strictly) != 0};
}

std::optional<Idleness> idle_for_target(const Scope& scope, only::Cases use) {
    if (scope.takes(only::targets, use)) return {};
    return Idleness{"is only for " + scope.words(use & only::sheet ? only::targets : only::consoles),
                    "leave it out, or keep it in a project file, which may hold settings for every target"};
}

std::optional<Idleness> idle_in_use(const Scope& scope, std::string_view value, const Project& project,
                                    only::Cases use) {
    if (auto idle = idle_for_input(scope, use)) return idle;
    if (value == scope.idle_value) return {};
    const bool is_strict = scope.cases & only::strictly;
    if (!scope.takes(only::gbc_engines, use)) {
        return Idleness{fmt::format("is not for the {} engine", Scope{use}.words(only::gbc_engines)),
                        "leave it out, or choose another --engine: it is for " + scope.words(only::gbc_engines),
                        is_strict};
    }
    if (!scope.takes(only::n64_engines, use)) {
        return Idleness{"is only for " + scope.words(only::n64_engines), "leave it out, or change --stage", is_strict};
    }
    const std::string_view overruled = scope.overruled ? scope.overruled(project, use) : "";
    if (overruled.empty()) return {};
    return Idleness{.reason = fmt::format("has no effect {}", overruled),
                    .is_strict = (scope.cases & only::exclusively) != 0};
}

void refuse(std::string_view dashes, const std::string& name, const std::optional<Idleness>& idle) {
    if (idle) throw UsageError(fmt::format("{}{} {}", dashes, name, idle->reason), idle->fix);
}

}  // namespace

void check_settings(const Project& project, only::Cases use, Report& report) {
    use |= static_cast<only::Cases>(project.target);
    for (const auto& [name, value] : project.flags) {
        const Scope& scope = find_option(name)->scope;
        refuse("--", name, idle_for_target(scope, use));
        refuse("--", name, idle_in_use(scope, value, project, use));
    }
    for (const auto& [name, value] : project.keys) {
        const Scope& scope = find_option(name)->scope;
        const auto idle = idle_for_target(scope, use) ? std::nullopt : idle_in_use(scope, value, project, use);
        if (!idle) continue;
        if (idle->is_strict) refuse("the project file's ", name, idle);
        const std::pair<std::string, std::string> line{"not used",
                                                       fmt::format("the project file's {} {}", name, idle->reason)};
        if (std::ranges::count(report.lines, line) == 0) report.lines.push_back(line);
    }
}

void check_flags_suit_input(const Project& project, only::Cases input) {
    for (const auto& flag : project.flags)
        refuse("--", flag.first, idle_for_input(find_option(flag.first)->scope, input));
}

}  // namespace lambent
