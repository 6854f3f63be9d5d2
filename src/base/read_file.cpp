#include "base/read_file.h"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "base/error.h"

namespace lambent {

Bytes read_file(const std::filesystem::path& path, std::uintmax_t max_bytes) {
    const auto unreadable = [&](const std::error_code& cause) {
        return Error(fmt::format("{}: {}", path.string(), cause.message()), "check the path and its permissions");
    };
    std::error_code failure;
    const auto size = std::filesystem::file_size(path, failure);
    if (failure) throw unreadable(failure);
    if (size > max_bytes) {
        throw Error(fmt::format("{}: {} bytes is more than the limit of {}", path.string(), size, max_bytes),
                    "check that this is the right file, or save a smaller one");
    }
    Bytes bytes(size);
    std::ifstream file(path, std::ios::binary);
    if (!file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
        throw unreadable({errno, std::generic_category()});
    }
    return bytes;
}

}  // namespace lambent
