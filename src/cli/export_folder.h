#pragma once

#include "cli/command.h"
#include "driver/compile.h"
#include "driver/manifest.h"

namespace lambent {

constexpr Flag replace_flag{"replace", "",
                            "Replace an export of this name that is from another input, or for another console"};

// One export's place in a folder that others may share.
class ExportFolder {
public:
    // Throws an Error if another asset has the name, so that this is heard before the work of compiling.
    ExportFolder(const Request& request, const Project& project);

    std::filesystem::path manifest_path() const;

    // What the folder's other exports claim.
    std::vector<Claim> taken() const;
    // Keeps other runs out of the folder until the outcome is written.
    void lock(Outcome& outcome) const;

    // Adds the export's files and its manifest, and marks the files that it no longer has as stale. The outcome must
    // hold the lock. Throws an Error if a file of the user's is in the way, or another export has one of its claims.
    void add(Compilation compilation, Outcome& outcome) const;

private:
    std::map<std::filesystem::path, Manifest> other_manifests() const;
    void check_is_same_asset(const Manifest& earlier) const;
    bool names_our_source(const Manifest& earlier) const;
    bool is_as_written(const std::filesystem::path& name, const std::optional<std::uint32_t>& checksum) const;
    bool is_behind_link(const std::filesystem::path& name) const;

    std::filesystem::path folder_;
    std::string name_;
    bool replaces_;
    Manifest identity_;  // with no files or claims
};

}  // namespace lambent
