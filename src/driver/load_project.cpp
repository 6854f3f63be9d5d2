#include "driver/load_project.h"

#include <algorithm>

#include "base/error.h"
#include "base/names.h"
#include "project/project_file.h"

namespace lambent {
namespace {

bool is_project_file(const std::filesystem::path& path) { return extension_of(path) == ".toml"; }

Project project_of(Files& files, const std::vector<std::filesystem::path>& inputs) {
    if (std::ranges::none_of(inputs, is_project_file)) return {.inputs = inputs};
    if (inputs.size() > 1) throw UsageError("a project file must be the only input", "list the others in it");
    constexpr std::uintmax_t largest_project_file = 4 << 20;
    const Bytes text = files.read(inputs[0], largest_project_file);
    Project project = parse_project_file({reinterpret_cast<const char*>(text.data()), text.size()}, inputs[0]);
    if (std::ranges::any_of(project.inputs, is_project_file)) {
        throw Error(inputs[0].string() + ": its input is a project file", "name a model or images");
    }
    return project;
}

}  // namespace

Project load_project(Files& files, const std::vector<std::filesystem::path>& inputs, const Settings& flags) {
    Project project = project_of(files, inputs);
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
    return project;
}

}  // namespace lambent
