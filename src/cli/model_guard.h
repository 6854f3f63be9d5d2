#pragma once

#include <optional>

#include "cli/command.h"
#include "cli/terminal.h"
#include "process/crash_guard.h"

namespace lambent {

// Follows a command's progress, and guards the time that it spends in Assimp, which some damaged files crash or hang.
// The program then exits with an error or, if it is watching, waits for the next save.
class ModelGuard {
public:
    // These must outlive it.
    ModelGuard(const Request& request, const std::vector<std::string>& arguments, const Terminal& terminal)
        : request_(request), arguments_(arguments), terminal_(terminal) {}

    void hear(std::string_view stage, double done);

private:
    CrashGuard::Plan plan_for(const std::filesystem::path& model) const;

    const Request& request_;
    const std::vector<std::string>& arguments_;
    const Terminal& terminal_;
    std::filesystem::file_time_type start_ = std::filesystem::file_time_type::clock::now();
    std::optional<CrashGuard> guard_;
};

}  // namespace lambent
