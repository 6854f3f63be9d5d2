#include "driver/memory_files.h"

namespace lambent {
namespace {

// The one spelling of a path: from the root, without dots or a last slash.
Files::Path rooted(const Files::Path& path) {
    const Files::Path normal = ("/" / path).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

}  // namespace

MemoryFiles::MemoryFiles(const Artifacts& files) {
    for (const auto& [path, bytes] : files) add(path, bytes);
}

void MemoryFiles::add(const Path& path, Bytes bytes) {
    files_[rooted(path)] = std::move(bytes);
    for (Path inner = rooted(path); inner.has_relative_path(); inner = inner.parent_path()) {
        folders_[inner.parent_path()].insert(inner.filename());
    }
}

Files::Status MemoryFiles::status(const Path& path) const {
    if (const auto file = files_.find(rooted(path)); file != files_.end()) return {Kind::file, file->second.size()};
    return {folders_.contains(rooted(path)) ? Kind::folder : Kind::missing};
}

Bytes MemoryFiles::contents(const Path& path, std::size_t count) const {
    const Bytes& bytes = files_.at(rooted(path));
    return {bytes.data(), bytes.data() + count};
}

std::vector<Files::Path> MemoryFiles::names_in(const Path& folder) const {
    const auto found = folders_.find(rooted(folder));
    return found == folders_.end() ? std::vector<Path>{} : std::vector(found->second.begin(), found->second.end());
}

}  // namespace lambent
