// Runs other programs, in a folder that is removed afterwards.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/artifacts.h"
#include "process/interrupt.h"

namespace lambent {

// The first file of this name that can be run, on PATH or else in `also`.
std::optional<std::filesystem::path> find_program(const std::string& name, const std::filesystem::path& also);

class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }
    // Makes any missing folders.
    void write(const std::filesystem::path& name, const Bytes& bytes) const;
    Bytes read(const std::filesystem::path& name) const;

    // Runs a program there, with `settings` (NAME=value) overriding the environment. No shell reads the arguments.
    // Throws an Error that quotes the end of its output if it fails.
    void run(const std::filesystem::path& program, std::vector<std::string> arguments,
             std::vector<std::string> settings = {}) const;

private:
    InterruptGuard guard_;
    std::filesystem::path path_;
};

}  // namespace lambent
