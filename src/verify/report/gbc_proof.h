#pragma once

#include "gbc/build.h"
#include "verify/report/proof.h"

namespace lambent {

// `report` is the one that build_rom or report_export filled.
Proof prove_gbc(const gbc::Rom& rom, const Report& report);

}  // namespace lambent
