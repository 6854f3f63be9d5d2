#pragma once

#include "base/error.h"
#include "base/scene.h"
#include "base/surface.h"
#include "cli/command.h"
#include "project/project.h"

namespace lambent {

// The project that a request describes. A project file that is read is noted in `outcome`.
Project load_project(const Request& request, Outcome& outcome);
// The project's views. The files that are read, and what was concluded about them, are noted in `outcome`.
Subject load_subject(const Project& project, const Request& request, Outcome& outcome);
// The project's model, with its settings for parts applied. The same is noted in `outcome`.
Scene load_scene(const Project& project, const Request& request, Outcome& outcome);
// The names of the input's materials and objects.
std::vector<std::string> load_part_names(const Project& project, const Request& request, Outcome& outcome);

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
