#include "project/project.h"

namespace lambent {

std::vector<Option> input_options() { return {}; }

}  // namespace lambent
