#pragma once

#include "project/project.h"

namespace lambent {

// Offers the project the boot code of the libdragon that N64_INST names, if it is there.
void offer_installed_boot_code(Project& project);

}  // namespace lambent
