#include "process/process.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <random>

#include "base/error.h"
#include "process/disk_files.h"
#include "process/system.h"

namespace lambent {

std::optional<std::filesystem::path> find_program(const std::string& name, const std::filesystem::path& also) {
    using std::filesystem::perms;
    for (const auto& place : places_for_program(name, also)) {
        std::error_code absent;
        const auto file = status(place, absent);
        if (is_regular_file(file) && (file.permissions() & perms::owner_exec) != perms::none) return place;
    }
    return std::nullopt;
}

ScratchFolder::ScratchFolder() {
    std::random_device random;
    path_ = absolute(std::filesystem::temp_directory_path()) / fmt::format("lambent-{:08x}{:08x}", random(), random());
    std::error_code failure;
    if (!create_directory(path_, failure)) {
        throw Error(fmt::format("{}: cannot make a folder: {}", path_.string(), failure.message()),
                    "set TMPDIR to a folder with room");
    }
    permissions(path_, std::filesystem::perms::owner_all);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    remove_all(path_, ignored);
}

void ScratchFolder::write(const std::filesystem::path& name, const Bytes& bytes) const {
    create_directories((path_ / name).parent_path());
    std::ofstream file(path_ / name, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush();
    if (!file) throw Error(fmt::format("{}: cannot write: {}", (path_ / name).string(), std::strerror(errno)));
}

Bytes ScratchFolder::read(const std::filesystem::path& name) const { return DiskFiles().read(path_ / name); }

void ScratchFolder::run(const std::filesystem::path& program, std::vector<std::string> arguments,
                        std::vector<std::string> settings) const {
    constexpr const char* output_name = "output.txt";
    const Launch launch{absolute(program), std::move(arguments), std::move(settings), path_, path_ / output_name};
    try {
        if (run_to_end(launch, [&] { return guard_.is_interrupted(); })) return;
    } catch (const std::system_error& failure) {
        throw Error(fmt::format("{}: cannot run: {}", program.string(), failure.code().message()));
    }
    guard_.check();
    const Bytes output = read(output_name);
    const std::string ending(output.end() - std::min<std::ptrdiff_t>(std::ssize(output), 400), output.end());
    throw Error(fmt::format("{} failed: {}", program.string(), ending.substr(0, ending.find_last_not_of('\n') + 1)));
}

}  // namespace lambent
