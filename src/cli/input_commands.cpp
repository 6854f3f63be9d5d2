#include "cli/input_commands.h"

#include "base/error.h"
#include "import/image_list.h"
#include "import/image_subject.h"

namespace lambent {

Project load_project(const Request& request, Outcome&) {
    Project project{.inputs = request.inputs};
    for (const OptionGroup& group : project_options()) {
        for (const Option& option : group.options) {
            try {
                if (const auto value = request.flag(option.name)) option.set(project, *value);
            } catch (const Error& wrong) {
                throw UsageError("--" + std::string(option.name) + ": " + wrong.what(), wrong.help());
            }
        }
    }
    return project;
}

Subject load_subject(const Project& project, const Request&, Outcome& outcome) {
    const auto files = list_images(project.inputs);
    outcome.files_read.insert(outcome.files_read.end(), files.begin(), files.end());
    return import_images(files, project.input);
}

void add_depfile(const Request&, Outcome&) {}
std::vector<Command> input_commands() { return {}; }

}  // namespace lambent
