#pragma once

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "process/process.h"

namespace lambent::test {

// A folder of its own for one test, removed afterwards.
class Workspace {
public:
    // Takes the place of the user's data folder, where the program remembers boot code.
    Workspace() { setenv("XDG_DATA_HOME", path(".data").c_str(), 1); }

    std::string path(const std::string& name = "") const { return (folder_.path() / name).string(); }
    // Makes any missing folders, and returns the file's path.
    std::string write(const std::string& name, const Bytes& bytes) const;
    Bytes read(const std::string& name) const { return folder_.read(name); }
    std::string read_text(const std::string& name) const;

private:
    ScratchFolder folder_;
};

struct ProgramRun {
    int exit_code = 0;
    std::string out;
    std::string err;
};

// Runs a lambent command line in this process.
ProgramRun run_lambent(const std::vector<std::string>& arguments);

// A path under ../shared/data, if that folder is there. Tests that need it skip without it.
std::optional<std::filesystem::path> shared_data(const std::string& name);

}  // namespace lambent::test
