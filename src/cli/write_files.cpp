#include "cli/write_files.h"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <list>
#include <random>
#include <system_error>

#include "base/error.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;

Error cannot_write(const fs::path& path, const std::error_code& cause) {
    return Error(fmt::format("{}: cannot write it: {}", path.string(), cause.message()),
                 "check the folder's permissions and free space, or choose another output");
}

// A finished file beside its destination, removed unless it is put in place.
class StagedFile {
public:
    // Links are followed, so that the file behind one is replaced and the link stays.
    explicit StagedFile(const fs::path& path)
        : name_(path),
          destination_(fs::weakly_canonical(fs::absolute(path))),
          staged_(destination_.parent_path() / fmt::format(".lambent-{:08x}.tmp", std::random_device{}())) {}
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile() {
        std::error_code ignored;
        fs::remove(staged_, ignored);
    }

    void write(const Bytes& bytes) const {
        std::error_code failure;
        fs::create_directories(destination_.parent_path(), failure);
        if (failure) throw cannot_write(name_, failure);
        std::ofstream file(staged_, std::ios::binary);
        file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
        file.close();
        if (!file) throw cannot_write(name_, {errno, std::generic_category()});
    }

    void put_in_place() const {
        std::error_code failure;
        fs::rename(staged_, destination_, failure);
        if (failure) throw cannot_write(name_, failure);
    }

private:
    fs::path name_;
    fs::path destination_;
    fs::path staged_;
};

void check_replaceable(const fs::path& path, std::span<const fs::path> inputs) {
    std::error_code absent;
    if (!fs::exists(path, absent)) return;
    if (!fs::is_regular_file(path)) {
        throw Error(fmt::format("{}: exists and is not a plain file", path.string()), "choose another output");
    }
    for (const fs::path& input : inputs) {
        if (fs::equivalent(path, input, absent)) {
            throw Error(fmt::format("{}: is both an input and an output", path.string()), "choose another output");
        }
    }
}

}  // namespace

void write_files(const Artifacts& artifacts, std::span<const fs::path> inputs) {
    for (const auto& [path, bytes] : artifacts) check_replaceable(path, inputs);
    std::list<StagedFile> staged;
    for (const auto& [path, bytes] : artifacts) staged.emplace_back(path).write(bytes);
    for (const StagedFile& file : staged) file.put_in_place();
}

}  // namespace lambent
