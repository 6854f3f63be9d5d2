#include "cli/load_input.h"

#include <fmt/core.h>

#include <algorithm>

#include "bake/parts.h"
#include "bake/turntable.h"
#include "base/error.h"
#include "base/names.h"
#include "base/read_file.h"
#include "import/image_list.h"
#include "import/image_subject.h"
#include "import/model_file.h"
#include "project/project_file.h"

namespace lambent {
namespace {

bool is_project_file(const std::filesystem::path& path) { return extension_of(path) == ".toml"; }

Project project_of(const std::vector<std::filesystem::path>& inputs, std::vector<std::filesystem::path>& files_read) {
    if (std::ranges::none_of(inputs, is_project_file)) return {.inputs = inputs};
    if (inputs.size() > 1) throw UsageError("a project file must be the only input", "list the others in it");
    constexpr std::uintmax_t largest_project_file = 4 << 20;
    const Bytes text = read_file(inputs[0], largest_project_file);
    files_read.push_back(inputs[0]);
    Project project = parse_project_file({reinterpret_cast<const char*>(text.data()), text.size()}, inputs[0]);
    if (std::ranges::any_of(project.inputs, is_project_file)) {
        throw Error(inputs[0].string() + ": its input is a project file", "name a model or images");
    }
    return project;
}

bool is_model(const Project& project) {
    for (const auto& input : project.inputs) check_exists(input);
    const auto model = std::ranges::find_if(project.inputs, is_model_file);
    if (model == project.inputs.end()) return false;
    if (project.inputs.size() == 1) return true;
    throw UsageError(model->string() + ": a model must be the only input", "join the models in one file");
}

// A setting that would do nothing is a mistake worth hearing of.
void refuse_settings(const Project& project, std::string_view meant_for,
                     std::initializer_list<std::pair<std::string_view, bool>> settings) {
    for (const auto& [name, is_set] : settings) {
        if (!is_set) continue;
        throw UsageError(fmt::format("{}: --{} is only for {}", project.inputs[0].string(), name, meant_for),
                         "leave it out");
    }
}

// Loads an input, and the second inputs that its parts show.
class InputLoader {
public:
    explicit InputLoader(ImportLog log, int depth = 0) : log_(std::move(log)), depth_(depth) {}

    Scene scene(const Project& project) const {
        const InputOptions& options = project.input;
        refuse_settings(project, "images",
                        {{"normals", options.normals != NormalSpace::automatic},
                         {"albedo", !options.albedo.empty()},
                         {"frame", options.frame.has_value()},
                         {"play", options.play.has_value()},
                         {"height", options.height},
                         {"depth", options.depth.has_value()}});
        Scene loaded = import_model(project.inputs[0], options, log_);
        // What the user asks for beats what was guessed from a material's roughness.
        for (SceneMaterial& material : loaded.materials) {
            if (project.light.highlight) material.finish.highlight = Finish{}.highlight;
            if (project.light.tightness) material.finish.tightness = Finish{}.tightness;
        }
        naming_the_input(project, [&] { apply_parts(loaded, options, inset_loader()); });
        return loaded;
    }

    Subject subject(const Project& project) const {
        Subject loaded = is_model(project) ? rendered(project) : from_images(project);
        const auto shows_something = [](const Surface& view) {
            return std::ranges::any_of(view.cells, &Texel::covered);
        };
        if (std::ranges::none_of(loaded.views, shows_something)) {
            throw Error(project.inputs[0].string() + ": the picture is empty",
                        is_model(project)
                            ? "check --span and --tilt, and that its materials are not transparent"
                            : "transparent and mid-grey pixels are empty; check what was saved or hidden");
        }
        tidy_materials(loaded);
        return loaded;
    }

private:
    Subject rendered(const Project& project) const {
        Scene loaded = scene(project);
        return naming_the_input(project,
                                [&] { return render_turntable(std::move(loaded), project.input, log_.progress); });
    }

    Subject from_images(const Project& project) const {
        const InputOptions& options = project.input;
        refuse_settings(project, "models",
                        {{"views", options.views.has_value()},
                         {"tilt", !options.tilt.empty()},
                         {"turn", options.turn.has_value()},
                         {"span", options.span.has_value()},
                         {"up", options.up.has_value()},
                         {"animation", !options.animation.empty()}});
        ImageViews views = import_images(project.inputs, options, log_);
        naming_the_input(project, [&] { apply_parts(views.subject, views.part_names, options, inset_loader()); });
        return std::move(views.subject);
    }

    LoadInset inset_loader() const {
        return [this](const std::filesystem::path& input, Size size) {
            constexpr int deepest = 3;
            if (depth_ == deepest) {
                throw Error(fmt::format("second inputs nest more than {} deep", deepest),
                            "does a project show itself?");
            }
            Project project = project_of({input}, log_.files_read);
            if (!project.input.size) project.input.size = size;
            Report report;
            Subject inset = InputLoader({report, log_.files_read, log_.progress}, depth_ + 1).subject(project);
            for (const auto& [label, text] : report.lines)
                log_.report.say(label, input.filename().string() + ": " + text);
            return inset;
        };
    }

    ImportLog log_;
    int depth_;
};

ImportLog log_for(const Request& request, Outcome& outcome) {
    return {outcome.report, outcome.files_read, request.progress};
}

}  // namespace

Project load_project(const Request& request, Outcome& outcome) {
    Project project = project_of(request.inputs, outcome.files_read);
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

Subject load_subject(const Project& project, const Request& request, Outcome& outcome) {
    return InputLoader(log_for(request, outcome)).subject(project);
}

Scene load_scene(const Project& project, const Request& request, Outcome& outcome) {
    if (!is_model(project)) {
        throw Error(project.inputs[0].string() + ": this is not a model", "give a glTF, GLB, OBJ or FBX file");
    }
    return InputLoader(log_for(request, outcome)).scene(project);
}

std::vector<std::string> load_part_names(const Project& project, const Request& request, Outcome& outcome) {
    const ImportLog log = log_for(request, outcome);
    return list_parts(is_model(project) ? part_names(import_model(project.inputs[0], project.input, log))
                                        : import_images(project.inputs, project.input, log).part_names);
}

}  // namespace lambent
