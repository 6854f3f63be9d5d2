#pragma once

#include <filesystem>
#include <vector>

#include "base/progress.h"
#include "base/report.h"

namespace lambent {

// Where an importer tells what it read, what it concluded and how far it has come.
struct ImportLog {
    Report& report;
    std::vector<std::filesystem::path>& files_read;
    Progress progress = ignore_progress;
};

}  // namespace lambent
