#pragma once

#include "gbc/engines/lamp/workspace.h"

namespace lambent::gbc::lamp {

// Fills in the workspace's kernel and its routines.
void write_kernel(Workspace& work);

}  // namespace lambent::gbc::lamp
