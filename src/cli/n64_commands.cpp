#include "cli/n64_commands.h"

#include "base/error.h"

namespace lambent {

void build_n64(const Project&, const Request&, Outcome&) { throw Error("this build has no Nintendo 64 compiler"); }
Film film_n64(const Bytes&, bool, const Request&) { throw Error("this build has no Nintendo 64 preview"); }
bool is_n64_rom(const Bytes&) { return false; }
std::vector<Command> n64_commands() { return {}; }

}  // namespace lambent
