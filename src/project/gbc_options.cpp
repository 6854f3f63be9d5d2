#include "project/project.h"

namespace lambent {

std::vector<Option> gbc_options() { return {}; }

}  // namespace lambent
