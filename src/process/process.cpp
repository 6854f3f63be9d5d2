#include "process/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <sstream>

#include "base/error.h"
#include "base/read_file.h"

namespace lambent {
namespace {

constexpr const char* output_name = "output.txt";

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

}  // namespace

std::optional<std::filesystem::path> find_program(const std::string& name, const std::filesystem::path& also) {
    const char* path = std::getenv("PATH");
    std::istringstream folders(fmt::format("{}:{}", path ? path : "", also.string()));
    for (std::string folder; std::getline(folders, folder, ':');) {
        const std::filesystem::path candidate = std::filesystem::path(folder) / name;
        if (!folder.empty() && access(candidate.c_str(), X_OK) == 0 && is_regular_file(candidate)) return candidate;
    }
    return std::nullopt;
}

ScratchFolder::ScratchFolder() {
    std::string pattern = absolute(std::filesystem::temp_directory_path()) / "lambent-XXXXXX";
    if (!mkdtemp(pattern.data()))
        throw Error(fmt::format("{}: cannot make a folder: {}", pattern, std::strerror(errno)));
    path_ = pattern;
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

Bytes ScratchFolder::read(const std::filesystem::path& name) const { return read_file(path_ / name, 1 << 30); }

void ScratchFolder::run(const std::filesystem::path& program, std::vector<std::string> arguments,
                        std::vector<std::string> settings) const {
    arguments.insert(arguments.begin(), absolute(program).string());
    // The first setting of a name is the one that counts.
    for (char** setting = environ; *setting; ++setting) settings.emplace_back(*setting);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, path_.c_str());
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output_name, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    const int failure = posix_spawn(&child, arguments[0].c_str(), &actions, nullptr, null_terminated(arguments).data(),
                                    null_terminated(settings).data());
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) throw Error(fmt::format("{}: cannot run: {}", program.string(), std::strerror(failure)));

    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (status == 0) return;
    const Bytes output = read(output_name);
    const std::string ending(output.end() - std::min<std::ptrdiff_t>(std::ssize(output), 400), output.end());
    throw Error(fmt::format("{} failed: {}", program.string(), ending.substr(0, ending.find_last_not_of('\n') + 1)));
}

}  // namespace lambent
