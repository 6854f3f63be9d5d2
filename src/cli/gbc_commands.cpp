#include "cli/gbc_commands.h"

#include "base/error.h"

namespace lambent {

void build_gbc(const Project&, const Request&, Outcome&) { throw Error("this build has no Game Boy Color compiler"); }
Film film_gbc(const Bytes&, bool, const Request&) { throw Error("this build has no Game Boy Color preview"); }

}  // namespace lambent
