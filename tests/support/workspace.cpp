#include "support/workspace.h"

#include <sstream>

#include "cli/program.h"

namespace lambent::test {

std::string Workspace::write(const std::string& name, const Bytes& bytes) const {
    folder_.write(name, bytes);
    return path(name);
}

std::string Workspace::read_text(const std::string& name) const {
    const Bytes bytes = read(name);
    return {bytes.begin(), bytes.end()};
}

ProgramRun run_lambent(const std::vector<std::string>& arguments) {
    std::ostringstream out;
    std::ostringstream err;
    const int exit_code = run_program(arguments, {out, err});
    return {exit_code, out.str(), err.str()};
}

std::optional<std::filesystem::path> shared_data(const std::string& name) {
    const auto path = std::filesystem::path(LAMBENT_SOURCE_DIR).parent_path() / "shared/data" / name;
    return exists(path) ? std::optional(path) : std::nullopt;
}

}  // namespace lambent::test
