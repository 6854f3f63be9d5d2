#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <set>
#include <vector>

#include "base/artifacts.h"
#include "base/limits.h"

namespace lambent {

// The compiler's only way in to a disk, a dropped folder or a test's memory. Any thread may use it.
// It remembers what was read, and what was looked for, since a change to either can change the result.
class Files {
public:
    using Path = std::filesystem::path;

    virtual ~Files() = default;

    // These throw an Error that names the file if it is missing or unreadable, or larger than `max_bytes`.
    Bytes read(const Path& path, std::uintmax_t max_bytes = limits::file_bytes);
    Bytes read_start(const Path& path, std::size_t most_bytes);
    std::uintmax_t size(const Path& path);

    bool is_file(const Path& path) { return look_for(path).kind == Kind::file; }
    bool is_folder(const Path& path) { return look_for(path).kind == Kind::folder; }
    bool exists(const Path& path) { return look_for(path).kind != Kind::missing; }
    // The names in a folder, sorted; none if it cannot be read. An empty path is the current folder.
    std::vector<Path> list(const Path& folder);

    std::set<Path> were_read() const;
    // Files that were not there, and folders that were listed.
    std::set<Path> were_sought() const;

protected:
    enum class Kind { missing, file, folder, other };
    struct Status {
        Kind kind = Kind::missing;
        std::uintmax_t size = 0;
    };

    virtual Status status(const Path& path) const = 0;
    // The first `count` bytes of a file that has that many.
    virtual Bytes contents(const Path& path, std::size_t count) const = 0;
    virtual std::vector<Path> names_in(const Path& folder) const = 0;

private:
    Status look_for(const Path& path);
    void note(std::set<Path>& paths, const Path& path);

    mutable std::mutex mutex_;
    std::set<Path> read_, sought_;
};

}  // namespace lambent
