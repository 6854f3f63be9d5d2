#pragma once

#include "base/artifacts.h"
#include "base/report.h"
#include "verify/report/proof.h"

namespace lambent {

// The summary, as the rows of a table.
std::string summary_rows(const Report& report);

// One file of HTML, with its pictures inside. The proof must have a shot.
Bytes make_report_page(const std::string& title, const Report& report, const Proof& proof);

}  // namespace lambent
