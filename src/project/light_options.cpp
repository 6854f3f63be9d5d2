#include "project/project.h"

namespace lambent {

std::vector<Option> light_options() { return {}; }

}  // namespace lambent
