#include "project/project.h"

namespace lambent {

std::vector<Option> n64_options() { return {}; }

}  // namespace lambent
