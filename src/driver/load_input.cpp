#include "driver/load_input.h"

#include <fmt/core.h>

#include <algorithm>

#include "bake/exposure.h"
#include "bake/parts.h"
#include "bake/self_shadows.h"
#include "bake/surface_point.h"
#include "bake/surroundings.h"
#include "bake/turntable.h"
#include "base/error.h"
#include "base/names.h"
#include "base/pose.h"
#include "driver/check_settings.h"
#include "driver/load_map.h"
#include "driver/load_project.h"
#include "gbc/engine_choice.h"
#include "import/image/image_list.h"
#include "import/image/image_subject.h"
#include "import/map/map_import.h"
#include "import/model/model_file.h"

namespace lambent {
namespace {

// Loads an input, and the second inputs that its parts show.
class InputLoader {
public:
    explicit InputLoader(ImportLog log, int depth = 0) : log_(std::move(log)), depth_(depth) {}

    Scene scene(const Project& project) const {
        const InputOptions& options = project.input;
        Scene loaded = import_model(project.inputs[0], options, log_);
        // What the user asks for beats what was guessed from a material's roughness.
        for (SceneMaterial& material : loaded.materials) {
            if (project.light.highlight) material.finish.highlight = Finish{}.highlight;
            if (project.light.tightness) material.finish.tightness = Finish{}.tightness;
        }
        naming_the_input(project, [&] {
            apply_parts(loaded, options, inset_loader());
            if (!is_solid_anywhere(loaded))
                throw Error("the picture is empty", "check that its materials are not transparent");
            if (options.keep_all || options.span) return;
            const bool is_place =
                is_among(project.target, only::n64) &&
                (project.n64.stage ? project.n64.stage == Stage::scene : project.n64.sun || !project.light.sky.empty());
            leave_out_surroundings(loaded, find_animation(loaded, options.animation),
                                   is_place ? Ground::keep : Ground::leave_out, log_.report);
        });
        return loaded;
    }

    Subject subject(const Project& project) const {
        const only::Cases kind = input_kind(project, log_.files);
        const bool is_model = kind == only::models;
        Subject loaded = is_model                   ? rendered(project)
                         : kind == only::tiled_maps ? load_flat_map(project, log_)
                                                    : from_images(project);
        const auto shows_something = [](const Surface& view) {
            return std::ranges::any_of(view.cells, &Texel::covered);
        };
        if (std::ranges::none_of(loaded.views, shows_something)) {
            throw Error(project.inputs[0].string() + ": the picture is empty",
                        is_model ? "check --span and --tilt, and that its materials are not transparent"
                                 : "transparent and mid-grey pixels are empty; check what was saved or hidden");
        }
        tidy_materials(loaded);
        if (is_model && is_among(project.target, only::gbc) && project.light.look != Look::classic) {
            const float exposure = project.light.exposure ? *project.light.exposure : natural_exposure(loaded);
            if (exposure != 1) expose(loaded, exposure);
            if (exposure != 1 && !project.light.exposure)
                log_.report.say(
                    "exposure",
                    fmt::format("{:g}, since the model is dark (--exposure 1 keeps its colours)", exposure));
        }
        return loaded;
    }

private:
    Subject rendered(const Project& project) const {
        Scene loaded = scene(project);
        const bool has_shadows = gbc::shows_shadows(project);
        SelfShadows shadows;
        const AfterView trace = [&](const RayScene& rays, const Camera& camera, Surface& view) {
            if (!project.input.animation.empty()) shadows.forget();
            if (has_shadows) shadows.trace(rays, camera, view);
        };
        Subject views = naming_the_input(
            project, [&] { return render_turntable(std::move(loaded), project.input, log_.progress, trace); });
        views.has_shadows = has_shadows;
        return views;
    }

    Subject from_images(const Project& project) const {
        const InputOptions& options = project.input;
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
            Project project = load_project(log_.files, {input});
            project.target = Target::sheet;
            if (!project.input.size) project.input.size = size;
            Report report;
            check_settings(project, input_kind(project, log_.files), report);
            Subject inset = InputLoader({report, log_.files, log_.progress}, depth_ + 1).subject(project);
            for (const auto& [label, text] : report.lines)
                log_.report.say(label, input.filename().string() + ": " + text);
            return inset;
        };
    }

    ImportLog log_;
    int depth_;
};

}  // namespace

only::Cases input_kind(const Project& project, Files& files) {
    for (const auto& input : project.inputs) check_exists(files, input);
    const auto is_map = [&](const auto& input) { return is_tiled_map(files, input); };
    if (const auto map = std::ranges::find_if(project.inputs, is_map); map != project.inputs.end()) {
        if (std::ranges::all_of(project.inputs, is_map)) return only::tiled_maps;
        throw UsageError(map->string() + ": a Tiled map goes only with other Tiled maps",
                         "give the other inputs a command of their own");
    }
    const auto model = std::ranges::find_if(project.inputs, [&](const auto& input) {
        return extension_of(input) != ".json" && is_model_file(files, input);
    });
    if (model == project.inputs.end()) return only::images;
    if (project.inputs.size() == 1) return only::models;
    throw UsageError(model->string() + ": a model must be the only input", "join the models in one file");
}

Subject load_subject(const Project& project, const ImportLog& log) { return InputLoader(log).subject(project); }

Scene load_scene(const Project& project, const ImportLog& log) {
    if (input_kind(project, log.files) != only::models) {
        throw Error(project.inputs[0].string() + ": this is not a model", "give a glTF, GLB, OBJ or FBX file");
    }
    return InputLoader(log).scene(project);
}

std::vector<std::string> load_part_names(const Project& project, const ImportLog& log) {
    if (input_kind(project, log.files) == only::tiled_maps) return {};
    return list_parts(input_kind(project, log.files) == only::models
                          ? part_names(import_model(project.inputs[0], project.input, log))
                          : import_images(project.inputs, project.input, log).part_names);
}

}  // namespace lambent
