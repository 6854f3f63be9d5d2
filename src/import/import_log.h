#pragma once

#include "base/error.h"
#include "base/files.h"
#include "base/progress.h"
#include "base/report.h"

namespace lambent {

class InputCache;

// Where an importer gets its files, and tells what it concluded and how far it has come.
struct ImportLog {
    Report& report;
    Files& files;
    Progress progress = ignore_progress;
    InputCache* cache = nullptr;  // for the driver, if its client keeps one
    bool skips_missing = false;

    // For something that a model names and that cannot be had. Throws an Error, unless the user lets it be skipped.
    void miss(const std::string& fault, const std::string& fix) const {
        if (!skips_missing) throw Error(fault, fix + ", or pass --skip-missing to do without");
        report.say("skipped", fault);
    }
};

}  // namespace lambent
