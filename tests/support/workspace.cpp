#include "support/workspace.h"

#include <fstream>
#include <random>
#include <sstream>

#include "base/read_file.h"
#include "cli/program.h"

namespace lambent::test {

Workspace::Workspace()
    : folder_(std::filesystem::temp_directory_path() / ("lambent-test-" + std::to_string(std::random_device{}()))) {
    create_directories(folder_);
}

Workspace::~Workspace() { remove_all(folder_); }

std::string Workspace::write(const std::string& name, const Bytes& bytes) const {
    create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    return path(name);
}

Bytes Workspace::read(const std::string& name) const { return read_file(folder_ / name, 1 << 30); }

std::string Workspace::read_text(const std::string& name) const {
    const Bytes bytes = read(name);
    return {bytes.begin(), bytes.end()};
}

ProgramRun run_lambent(const std::vector<std::string>& arguments) {
    std::ostringstream out;
    std::ostringstream err;
    const int exit_code = run_program(arguments, out, err);
    return {exit_code, out.str(), err.str()};
}

std::optional<std::filesystem::path> shared_data(const std::string& name) {
    const auto path = std::filesystem::path(LAMBENT_SOURCE_DIR).parent_path() / "shared/data" / name;
    return exists(path) ? std::optional(path) : std::nullopt;
}

}  // namespace lambent::test
