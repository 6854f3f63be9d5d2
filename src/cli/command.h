#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/progress.h"
#include "base/report.h"
#include "project/project.h"

namespace lambent {

class InputCache;

// A command line, sorted but not yet interpreted.
struct Request {
    std::vector<std::filesystem::path> inputs;
    std::filesystem::path output;
    Settings flags;
    Progress progress = ignore_progress;
    InputCache* cache = nullptr;  // while watching

    std::optional<std::string> flag(std::string_view name) const;
    // The output's extension in lower case, with its dot.
    std::string output_extension() const;
    // The project that its inputs and flags describe.
    Project project(Files& files, Target target) const;
};

struct Outcome {
    Artifacts artifacts;
    Report report;
    // Files that already hold the right bytes keep their dates, so that the user's build does not compile them again.
    bool keeps_unchanged = false;
    std::filesystem::path make_target;  // is written even so, or make would run the command for ever
    // What an earlier run wrote and this one does not. Removed once everything else is in place.
    std::vector<std::filesystem::path> stale_files;
    std::set<std::filesystem::path> places;  // of the artifacts, with links followed
    std::shared_ptr<void> lock;              // keeps other runs out of the folder until the files are written

    // Throws a UsageError if two outputs have one name.
    void add(const std::filesystem::path& path, Bytes bytes);
};

struct Flag {
    std::string_view name;
    std::string_view value_name;  // empty for a switch
    std::string_view help;
};

// A command that lists this is run again whenever a file that it read changes.
constexpr Flag watch_flag{"watch", "", "Run again whenever an input is saved, until Ctrl-C"};

struct Command {
    std::string_view name;
    std::string_view help;
    std::string_view inputs_help;  // empty if the command takes no positional arguments
    std::string_view output_help;
    std::string_view default_output;  // empty if -o is required
    std::string_view examples;
    std::vector<Flag> flags;
    only::Cases targets = 0;  // it takes the project options of these
    std::function<Outcome(const Request&, Files&)> run;
};

}  // namespace lambent
