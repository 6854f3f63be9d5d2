#include "process/disk_files.h"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "base/error.h"

namespace lambent {
namespace {

Error unreadable(const std::filesystem::path& path, const std::error_code& cause) {
    return Error(fmt::format("{}: {}", path.string(), cause.message()), "check the path and its permissions");
}

}  // namespace

Files::Status DiskFiles::status(const Path& path) const {
    std::error_code failure;
    const auto found = std::filesystem::status(path, failure);
    if (!std::filesystem::exists(found)) return {};
    if (!is_regular_file(found)) return {is_directory(found) ? Kind::folder : Kind::other};
    const std::uintmax_t bytes = file_size(path, failure);
    if (failure) throw unreadable(path, failure);
    return {Kind::file, bytes};
}

Bytes DiskFiles::contents(const Path& path, std::size_t count) const {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw unreadable(path, {errno, std::generic_category()});
    Bytes bytes(count);
    if (!file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(count))) {
        throw Error(path.string() + ": it could not be read to its end", "if it is still being saved, try again");
    }
    return bytes;
}

std::vector<Files::Path> DiskFiles::names_in(const Path& folder) const {
    std::vector<Path> names;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(folder, failure), end; entry != end; entry.increment(failure)) {
        names.push_back(entry->path().filename());
    }
    return names;
}

}  // namespace lambent
