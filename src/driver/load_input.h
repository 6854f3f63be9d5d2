#pragma once

#include "base/error.h"
#include "base/scene.h"
#include "base/surface.h"
#include "import/import_log.h"
#include "project/project.h"

namespace lambent {

// One of only::inputs. Throws an Error if an input is missing, or if they are of kinds that do not go together.
only::Cases input_kind(const Project& project, Files& files);

// The project's views.
Subject load_subject(const Project& project, const ImportLog& log);
// The project's model, with its settings for parts applied.
Scene load_scene(const Project& project, const ImportLog& log);
// The names of the input's materials and objects.
std::vector<std::string> load_part_names(const Project& project, const ImportLog& log);

// Puts the input's name before the message of an Error, unless the command line is at fault.
template <class Work>
auto naming_the_input(const Project& project, const Work& work) {
    try {
        return work();
    } catch (const UsageError&) {
        throw;
    } catch (const Error& wrong) {
        throw Error(project.inputs[0].string() + ": " + wrong.what(), wrong.help());
    }
}

}  // namespace lambent
