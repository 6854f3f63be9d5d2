#include "driver/load_input.h"

#include <fmt/format.h>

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
#include "driver/input_cache.h"
#include "driver/load_map.h"
#include "driver/load_project.h"
#include "gbc/engine_choice.h"
#include "import/image/image_list.h"
#include "import/image/image_subject.h"
#include "import/map/map_import.h"
#include "import/model/model_file.h"

namespace lambent {
namespace {

// What the user asks for beats what was guessed from a material's roughness, but not what is stated for a part.
template <class Materials>
void overrule_guesses(Materials& materials, std::span<const Finish> stated, const LightOptions& light) {
    for (std::size_t index = 0; index < stated.size(); ++index) {
        if (light.highlight) materials[index].finish.highlight = stated[index].highlight;
        if (light.tightness) materials[index].finish.tightness = stated[index].tightness;
    }
}

// Loads an input, and the second inputs that its parts show.
class InputLoader {
public:
    explicit InputLoader(ImportLog log, int depth = 0) : log_(std::move(log)), depth_(depth) {}

    Scene scene(const Project& project) const {
        LoadedInput loaded =
            cached(project, InputCache::Form::scene, [&](const InputLoader& loader) { return loader.model(project); });
        overrule_guesses(loaded.scene.materials, loaded.stated_finishes, project.light);
        const bool is_place =
            project.n64.stage ? project.n64.stage == Stage::scene : project.n64.sun || !project.light.sky.empty();
        keep_subject(loaded.scene, project, is_place ? Ground::keep : Ground::leave_out);
        return std::move(loaded.scene);
    }

    Subject subject(const Project& project) const {
        const only::Cases kind = input_kind(project, log_.files);
        const bool is_model = kind == only::models;
        Subject loaded = is_model                   ? from_model(project)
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
    // `load` must not depend on the light or the engine.
    template <class Load>
    LoadedInput cached(const Project& project, InputCache::Form form, const Load& load) const {
        if (!log_.cache) return load(*this);
        return log_.cache->get({project.inputs, project.input, form}, log_,
                               [&](const ImportLog& log) { return load(InputLoader(log, depth_)); });
    }

    LoadedInput model(const Project& project) const {
        LoadedInput loaded{import_model(project.inputs[0], project.input, log_)};
        naming_the_input(project, [&] {
            loaded.stated_finishes = apply_parts(loaded.scene, project.input, inset_loader());
            if (!is_solid_anywhere(loaded.scene))
                throw Error("the picture is empty", "check that its materials are not transparent");
        });
        return loaded;
    }

    void keep_subject(Scene& scene, const Project& project, Ground ground) const {
        if (project.input.keep_all || project.input.span) return;
        naming_the_input(project, [&] {
            leave_out_surroundings(scene, find_animation(scene, project.input.animation), ground, log_.report);
        });
    }

    LoadedInput rendered(const Project& project, bool has_shadows) const {
        LoadedInput loaded = model(project);
        keep_subject(loaded.scene, project, Ground::leave_out);
        SelfShadows shadows;
        const AfterView trace = [&](const RayScene& rays, const Camera& camera, Surface& view) {
            if (!project.input.animation.empty()) shadows.forget();
            if (has_shadows) shadows.trace(rays, camera, view);
        };
        loaded.subject = naming_the_input(
            project, [&] { return render_turntable(std::move(loaded.scene), project.input, log_.progress, trace); });
        return loaded;
    }

    Subject from_model(const Project& project) const {
        // What is cached must serve the next engine too.
        const bool has_shadows = gbc::shows_shadows(project);
        const bool traces_shadows = has_shadows || (log_.cache && is_among(project.target, only::gbc));
        LoadedInput loaded =
            cached(project, traces_shadows ? InputCache::Form::shadowed_views : InputCache::Form::views,
                   [&](const InputLoader& loader) { return loader.rendered(project, traces_shadows); });
        overrule_guesses(loaded.subject.materials, loaded.stated_finishes, project.light);
        loaded.subject.has_shadows = has_shadows;
        if (traces_shadows && !has_shadows) {
            for (Surface& view : loaded.subject.views) {
                for (Texel& texel : view.cells) texel.shadows = 0;
            }
        }
        return std::move(loaded.subject);
    }

    Subject from_images(const Project& project) const {
        const auto load = [&](const InputLoader& loader) {
            ImageViews views = import_images(project.inputs, project.input, loader.log_);
            naming_the_input(
                project, [&] { apply_parts(views.subject, views.part_names, project.input, loader.inset_loader()); });
            return LoadedInput{.subject = std::move(views.subject)};
        };
        return cached(project, InputCache::Form::views, load).subject;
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
    const only::Cases kind = input_kind(project, log.files);
    if (kind == only::tiled_maps) return {};
    return list_parts(kind == only::models ? part_names(import_model(project.inputs[0], project.input, log))
                                           : import_images(project.inputs, project.input, log).part_names);
}

}  // namespace lambent
