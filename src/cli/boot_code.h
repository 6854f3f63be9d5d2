#pragma once

#include "base/files.h"
#include "project/project.h"

namespace lambent {

// Offers a project that names no boot code that of the libdragon in N64_INST, or else the one that was remembered.
void offer_installed_boot_code(Project& project);

// Keeps the boot code that the project names in the user's data folder, for later builds, and says so in `report`.
void remember_boot_code(const Project& project, Files& files, Report& report);

}  // namespace lambent
