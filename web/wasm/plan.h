// Turns the studio's form into a project file, and says which of the form's fields apply.
#pragma once

#include <nlohmann/json.hpp>

#include "base/files.h"

namespace lambent::studio {

// The argument is a PlanRequest and the result a Plan, as in web/studio/types.d.ts.
nlohmann::json make_plan(const nlohmann::json& request, Files& files);

}  // namespace lambent::studio
