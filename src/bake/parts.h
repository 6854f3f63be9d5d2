#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/scene.h"
#include "project/input_options.h"

// A project's settings for parts, applied to a model or to views. A part that the input lacks is an Error.
namespace lambent {

// Gives the views of a second input, framed to fit `size`.
using LoadInset = std::function<Subject(const std::filesystem::path& input, Size size)>;

// For each of a subject's materials, every name that picks it: its own, its object's and its masks'.
using PartNames = std::vector<std::vector<std::string>>;

// For each instance: its material's name, then those of its node and the node's ancestors.
PartNames part_names(const Scene& scene);
// Each name once: first the materials, then the rest.
std::vector<std::string> list_parts(const PartNames& names);

// The settings that apply to each entry of `names`, in order.
std::vector<std::vector<PartOptions>> match_parts(const InputOptions& options, const PartNames& names);
// All of a list of settings as one, the later over the earlier.
PartOptions merge_parts(const std::vector<PartOptions>& parts);
Finish finish_with(Finish finish, const PartOptions& part);
// The largest view size with these proportions.
Size inset_size(float width, float height);
// Of a part's width or height, the share that a second input may fill.
constexpr float inset_fill = 0.94F;

// Gives what the settings, and not the model, say of the finish of each of its materials.
std::vector<Finish> apply_parts(Scene& scene, const InputOptions& options, const LoadInset& load_inset);
void apply_parts(Subject& subject, const PartNames& names, const InputOptions& options, const LoadInset& load_inset);

// Drops the materials that no view shows, and joins those with one name and finish.
void tidy_materials(Subject& subject);

}  // namespace lambent
