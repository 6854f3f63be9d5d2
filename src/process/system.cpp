#include "process/system.h"

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>
#define environ (*_NSGetEnviron())
#elif defined(__linux__)
#include <sys/auxv.h>
#endif

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <system_error>
#include <thread>

namespace lambent {
namespace {

constexpr int polling_milliseconds = 2;

std::vector<std::filesystem::path> places_on_path(const std::string& file, char separator,
                                                  const std::filesystem::path& also) {
    const char* path = std::getenv("PATH");
    std::istringstream folders(std::string(path ? path : "") + separator + also.string());
    std::vector<std::filesystem::path> places;
    for (std::string folder; std::getline(folders, folder, separator);) {
        if (!folder.empty()) places.push_back(std::filesystem::path(folder) / file);
    }
    return places;
}

// The first setting of a name is the one that counts.
std::vector<std::string> environment_for(const Launch& launch) {
    std::vector<std::string> settings = launch.settings;
    for (char** setting = environ; *setting; ++setting) settings.emplace_back(*setting);
    return settings;
}

}  // namespace

#ifdef _WIN32

namespace {

// As the C runtime splits a command line: backslashes are special only before a quote.
std::string quoted_argument(const std::string& argument) {
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char letter : argument) {
        if (letter == '"') text.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, '\\') + '"';
}

}  // namespace

std::shared_ptr<void> lock_folder(const std::filesystem::path& folder) {
    for (;; Sleep(polling_milliseconds)) {
        HANDLE file = CreateFileW((folder / ".lambent-lock").c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                  FILE_FLAG_DELETE_ON_CLOSE, nullptr);
        if (file != INVALID_HANDLE_VALUE) return {file, CloseHandle};
        if (GetLastError() != ERROR_SHARING_VIOLATION && GetLastError() != ERROR_DELETE_PENDING) {
            throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), folder.string());
        }
    }
}

bool is_terminal(std::FILE* stream) {
    const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) && SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

std::filesystem::path own_program() {
    std::wstring name(32768, 0);
    name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
    return std::filesystem::canonical(name);
}

std::vector<std::filesystem::path> places_for_program(const std::string& name, const std::filesystem::path& also) {
    return places_on_path(name + ".exe", ';', also);
}

void* library_function(const char* library, const char* name) {
    const HMODULE module = LoadLibraryA(library);
    return module ? reinterpret_cast<void*>(GetProcAddress(module, name)) : nullptr;
}

bool run_to_end(const Launch& launch, const std::function<bool()>& gives_up) {
    std::string line = quoted_argument(launch.program.string());
    for (const std::string& argument : launch.arguments) line += ' ' + quoted_argument(argument);
    std::string environment;
    for (const std::string& setting : environment_for(launch)) environment += setting + '\0';

    SECURITY_ATTRIBUTES inherited{.nLength = sizeof(inherited), .bInheritHandle = TRUE};
    const HANDLE output = CreateFileW(launch.output.c_str(), GENERIC_WRITE, FILE_SHARE_READ, &inherited, CREATE_ALWAYS,
                                      FILE_ATTRIBUTE_NORMAL, nullptr);
    STARTUPINFOA start{.cb = sizeof(start), .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = output, .hStdError = output};
    PROCESS_INFORMATION child{};
    const bool started = CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, 0, environment.data(),
                                        launch.folder.string().c_str(), &start, &child);
    const auto failure = static_cast<int>(GetLastError());
    CloseHandle(output);
    if (!started) throw std::system_error(failure, std::system_category());

    while (WaitForSingleObject(child.hProcess, polling_milliseconds) == WAIT_TIMEOUT) {
        if (gives_up()) TerminateProcess(child.hProcess, 1);
    }
    DWORD status = 1;
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return status == 0;
}

#else

namespace {

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

}  // namespace

std::shared_ptr<void> lock_folder(const std::filesystem::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) throw std::system_error(errno, std::generic_category(), folder.string());
    // Some network drives have no locks, and exporting there must still work.
    while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
    }
    return {nullptr, [descriptor](void* /*nothing*/) { close(descriptor); }};
}

bool is_terminal(std::FILE* stream) {
    const char* kind = std::getenv("TERM");
    return isatty(fileno(stream)) && std::string_view(kind ? kind : "") != "dumb";
}

#ifdef __EMSCRIPTEN__

// Emscripten puts the script's name there.
std::filesystem::path own_program() { return std::filesystem::canonical(std::getenv("_")); }

std::vector<std::filesystem::path> places_for_program(const std::string&, const std::filesystem::path&) { return {}; }

void* library_function(const char*, const char*) { return nullptr; }

bool run_to_end(const Launch&, const std::function<bool()>&) {
    throw std::system_error(ENOSYS, std::generic_category());
}

#else

std::filesystem::path own_program() {
#ifdef __APPLE__
    char name[PATH_MAX];
    std::uint32_t size = sizeof(name);
    _NSGetExecutablePath(name, &size);
#else
    const auto* name = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
#endif
    return std::filesystem::canonical(name);
}

std::vector<std::filesystem::path> places_for_program(const std::string& name, const std::filesystem::path& also) {
    return places_on_path(name, ':', also);
}

void* library_function(const char* library, const char* name) {
    void* handle = dlopen(library, RTLD_LAZY);
    return handle ? dlsym(handle, name) : nullptr;
}

bool run_to_end(const Launch& launch, const std::function<bool()>& gives_up) {
    std::vector<std::string> arguments = launch.arguments, settings = environment_for(launch);
    arguments.insert(arguments.begin(), launch.program.string());

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, launch.output.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    const int failure = posix_spawn(&child, launch.program.c_str(), &actions, nullptr,
                                    null_terminated(arguments).data(), null_terminated(settings).data());
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) throw std::system_error(failure, std::generic_category());

    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (gives_up()) kill(child, SIGKILL);
        std::this_thread::sleep_for(std::chrono::milliseconds(polling_milliseconds));
    }
    return status == 0;
}

#endif
#endif

}  // namespace lambent
