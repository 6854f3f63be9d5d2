#include "cli/write_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <list>
#include <random>
#include <system_error>

#include "base/error.h"
#include "cli/new_folders.h"
#include "process/disk_files.h"
#include "process/interrupt.h"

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
    StagedFile(const fs::path& path, fs::path name)
        : name_(std::move(name)),
          destination_(fs::weakly_canonical(fs::absolute(path))),
          staged_(destination_.parent_path() / fmt::format(".lambent-{:08x}.tmp", std::random_device{}())) {}
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile() {
        std::error_code ignored;
        fs::remove(staged_, ignored);
    }

    void write(const Bytes& bytes) {
        if (const std::error_code failure = new_folders_.make(destination_.parent_path()))
            throw cannot_write(name_, failure);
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
    NewFolders new_folders_;
};

bool is_one_of(const fs::path& path, std::span<const fs::path> files) {
    std::error_code absent;
    return std::ranges::any_of(files, [&](const fs::path& file) { return fs::equivalent(path, file, absent); });
}

void check_replaceable(const fs::path& path, std::span<const fs::path> inputs) {
    std::error_code absent;
    if (!fs::exists(path, absent)) return;
    if (!fs::is_regular_file(path)) {
        throw Error(fmt::format("{}: exists and is not a plain file", path.string()), "choose another output");
    }
    if (is_one_of(path, inputs)) {
        throw Error(fmt::format("{}: is both an input and an output", path.string()), "choose another output");
    }
}

bool holds(const fs::path& path, const Bytes& bytes) {
    std::error_code absent;
    return fs::file_size(path, absent) == bytes.size() && DiskFiles().read(path, bytes.size()) == bytes;
}

void replace_files(const Artifacts& artifacts, std::span<const fs::path> inputs,
                   const std::function<bool(const fs::path&)>& may_stay) {
    for (const auto& [path, bytes] : artifacts) check_replaceable(path, inputs);
    const InterruptGuard guard;
    // The latest comes first, so that it has gone before the file that made its folder does.
    std::list<StagedFile> staged;
    for (const auto& [path, bytes] : artifacts) {
        if (!may_stay(path) || !holds(path, bytes)) staged.emplace_front(path, path).write(bytes);
        guard.check();
    }
    for (const StagedFile& file : staged) file.put_in_place();
}

}  // namespace

void check_writable(const fs::path& path) {
    if (path.empty()) throw UsageError("an output's name is empty", "name a file");
    check_replaceable(path, {});
    // The trial makes no folder, since another export may be about to use it.
    std::error_code absent;
    fs::path outermost_new = fs::weakly_canonical(fs::absolute(path), absent);
    if (absent) throw cannot_write(path, absent);
    while (outermost_new.has_relative_path() && !fs::exists(outermost_new.parent_path(), absent))
        outermost_new = outermost_new.parent_path();
    const InterruptGuard guard;
    StagedFile(outermost_new, path).write({});
}

void write_files(const Artifacts& artifacts, std::span<const fs::path> inputs) {
    replace_files(artifacts, inputs, [](const fs::path&) { return false; });
}

void write_outcome(const Outcome& outcome, std::span<const fs::path> inputs) {
    replace_files(outcome.artifacts, inputs,
                  [&](const fs::path& path) { return outcome.keeps_unchanged && path != outcome.make_target; });
    // Where names ignore case, a stale name can be that of a file just written.
    std::vector<fs::path> in_use(inputs.begin(), inputs.end());
    for (const auto& [path, bytes] : outcome.artifacts) in_use.push_back(path);
    for (const fs::path& path : outcome.stale_files) {
        std::error_code failure;
        if (!fs::is_regular_file(path, failure) || is_one_of(path, in_use)) continue;
        if (fs::remove(path, failure); failure) throw cannot_write(path, failure);
    }
}

}  // namespace lambent
