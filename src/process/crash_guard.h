#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lambent {

// While it lives, a crash or an endless loop ends in a message. It is for a library that damaged files can derail, and
// so runs nothing more of this process's own code, whose memory may be spoilt. There can be one at a time.
// It does nothing on Windows.
class CrashGuard {
public:
    struct Plan {
        std::string for_stderr, for_stdout;
        int exit_code = 1;
        // If there are any, the program does not exit. It starts afresh with `arguments` once one has changed.
        std::vector<std::filesystem::path> awaited_files;
        std::vector<std::string> arguments;
        std::filesystem::file_time_type since;  // when the files were last known to be as they were read
    };

    explicit CrashGuard(Plan plan);
    CrashGuard(const CrashGuard&) = delete;
    CrashGuard& operator=(const CrashGuard&) = delete;
    ~CrashGuard();

    // Adds to the processor time after which the work counts as endless.
    void allow(double seconds);

private:
    double allowed_ = 0;
};

}  // namespace lambent
