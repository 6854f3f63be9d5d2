#pragma once

#include <filesystem>
#include <vector>

namespace lambent {

// The folders that were made for an output. Those that are still empty go when this does.
class NewFolders {
public:
    NewFolders() = default;
    NewFolders(const NewFolders&) = delete;
    NewFolders& operator=(const NewFolders&) = delete;
    ~NewFolders() {
        std::error_code not_empty;
        for (const std::filesystem::path& folder : made_) std::filesystem::remove(folder, not_empty);
    }

    std::error_code make(const std::filesystem::path& innermost) {
        std::error_code failure;
        for (std::filesystem::path folder = innermost;
             folder.has_relative_path() && !std::filesystem::exists(folder, failure) && !failure;
             folder = folder.parent_path()) {
            made_.push_back(folder);
        }
        std::filesystem::create_directories(innermost, failure);
        return failure;
    }

private:
    std::vector<std::filesystem::path> made_;  // from the innermost
};

}  // namespace lambent
