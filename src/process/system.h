// All that differs between Linux, macOS, Windows and WebAssembly.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace lambent {

// WebAssembly starts no thread and no program, and opens no library, so it runs no emulator.
#ifdef __EMSCRIPTEN__
constexpr bool is_webassembly = true;
#else
constexpr bool is_webassembly = false;
#endif

// Whether a stream goes to a terminal that understands ANSI escapes.
bool is_terminal(std::FILE* stream);

// The running program's file, with links followed.
std::filesystem::path own_program();

// The files that PATH, and then the folder `also`, offer for a program's name. They need not exist.
std::vector<std::filesystem::path> places_for_program(const std::string& name, const std::filesystem::path& also);

// A function of a shared library, which stays loaded. Null if either is missing.
void* library_function(const char* library, const char* name);

// Waits until no other run holds the folder, then holds it while the result lives.
std::shared_ptr<void> lock_folder(const std::filesystem::path& folder);

struct Launch {
    std::filesystem::path program;
    std::vector<std::string> arguments;
    std::vector<std::string> settings;  // NAME=value, which override the environment
    std::filesystem::path folder;
    std::filesystem::path output;  // takes both of its streams
};

// Whether the program ran to its end and succeeded. It is killed once `gives_up` is true.
// Throws a std::system_error if it cannot start.
bool run_to_end(const Launch& launch, const std::function<bool()>& gives_up);

}  // namespace lambent
