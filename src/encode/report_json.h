#pragma once

#include "base/artifacts.h"
#include "base/report.h"

namespace lambent {

Bytes encode_report_json(const Report& report);

}  // namespace lambent
