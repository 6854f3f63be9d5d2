#include "base/files.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"

namespace lambent {

Bytes Files::read(const Path& path, std::uintmax_t max_bytes) {
    const std::uintmax_t bytes = size(path);
    note(read_, path);
    if (bytes > max_bytes) {
        throw Error(fmt::format("{}: {} bytes is more than the limit of {}", path.string(), bytes, max_bytes),
                    "check that this is the right file, or save a smaller one");
    }
    return contents(path, bytes);
}

Bytes Files::read_start(const Path& path, std::size_t most_bytes) {
    const std::uintmax_t bytes = size(path);
    note(read_, path);
    return contents(path, std::min<std::uintmax_t>(bytes, most_bytes));
}

std::uintmax_t Files::size(const Path& path) {
    const Status found = look_for(path);
    if (found.kind == Kind::missing) throw Error(path.string() + ": no such file or folder", "check the path");
    if (found.kind != Kind::file) throw Error(path.string() + ": is not a plain file", "check the path");
    return found.size;
}

std::vector<Files::Path> Files::list(const Path& folder) {
    const Path named = folder.empty() ? "." : folder;
    note(sought_, named);
    std::vector<Path> names = names_in(named);
    std::ranges::sort(names);
    return names;
}

std::set<Files::Path> Files::were_read() const {
    const std::lock_guard lock(mutex_);
    return read_;
}

std::set<Files::Path> Files::were_sought() const {
    const std::lock_guard lock(mutex_);
    return sought_;
}

Files::Status Files::look_for(const Path& path) {
    const Status found = status(path);
    if (found.kind == Kind::missing) note(sought_, path);
    return found;
}

void Files::note(std::set<Path>& paths, const Path& path) {
    const std::lock_guard lock(mutex_);
    paths.insert(path);
}

}  // namespace lambent
