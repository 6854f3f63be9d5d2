#include "cli/model_guard.h"

#include <sstream>

#include "cli/program.h"
#include "cli/watch.h"
#include "import/model/model_file.h"
#include "import/model/source_model.h"

namespace lambent {

void ModelGuard::hear(std::string_view stage, double done) {
    if (!stage.starts_with(assimp_stage)) return;
    if (done == 1) return guard_.reset();
    const std::filesystem::path file = stage.substr(assimp_stage.size());
    // Tens of times what sound files take. Less would end a hang sooner, and refuse sound files on a slow computer.
    constexpr double seconds_for_any = 4, seconds_a_byte = 3e-6;
    if (!guard_) guard_.emplace(plan_for(file)).allow(seconds_for_any);
    std::error_code absent;
    const std::uintmax_t size = std::filesystem::file_size(file, absent);
    if (!absent) guard_->allow(seconds_a_byte * static_cast<double>(size));
}

CrashGuard::Plan ModelGuard::plan_for(const std::filesystem::path& model) const {
    std::ostringstream text;
    Terminal{text, text, false, terminal_.has_color}.print_error(
        damaged_model(model, "it made the reader for its format crash or hang"));
    CrashGuard::Plan plan{.for_stderr = text.str(), .exit_code = exit_failed};
    if (request_.flag(watch_flag.name) != "true") return plan;
    plan.for_stdout = still_watching;
    plan.awaited_files = request_.inputs;
    plan.awaited_files.push_back(model);
    plan.arguments = arguments_;
    // A file system's clock may lag by a tick.
    plan.since = start_ - std::chrono::milliseconds(20);
    return plan;
}

}  // namespace lambent
