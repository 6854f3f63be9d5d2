#include "process/crash_guard.h"

#include <array>
#include <cmath>
#include <csignal>
#include <utility>

#include "process/system.h"

#ifdef _WIN32

namespace lambent {

CrashGuard::CrashGuard(Plan) {}
CrashGuard::~CrashGuard() = default;
void CrashGuard::allow(double) {}

}  // namespace lambent

#elif defined(__EMSCRIPTEN__)

#include <emscripten.h>

// There are no signals, so the JavaScript that runs the program watches it. No seconds end the watch.
// clang-format off
EM_JS(void, ask_for_watch, (const char* message, double seconds), {
    if (Module.onGuard) Module.onGuard(UTF8ToString(message >>> 0), seconds);
});
// clang-format on

namespace lambent {

CrashGuard::CrashGuard(Plan plan) { ask_for_watch(plan.for_stderr.c_str(), 0); }
CrashGuard::~CrashGuard() { ask_for_watch("", 0); }
void CrashGuard::allow(double seconds) { ask_for_watch("", allowed_ += seconds); }

}  // namespace lambent

#else

#include <poll.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

namespace lambent {
namespace {

constexpr std::array fatal_signals{SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGPROF};

using FileState = std::array<long long, 4>;

FileState state_of(const char* path) {
    struct stat status {};
    if (stat(path, &status) != 0) return {};
#ifdef __APPLE__
    const timespec saved = status.st_mtimespec;
#else
    const timespec saved = status.st_mtim;
#endif
    return {saved.tv_sec, saved.tv_nsec, status.st_size, static_cast<long long>(status.st_ino)};
}

// All that the handler needs, made beforehand, since it may not allocate. Signals belong to the whole process.
struct Rescue {
    CrashGuard::Plan plan;
    std::vector<FileState> states;
    std::vector<char*> arguments;
    std::array<struct sigaction, fatal_signals.size()> usual_actions{};
    stack_t usual_stack{};
    std::array<char, 1 << 16> stack{};  // for when the crash is the stack's overflow
} rescue;

void set_processor_alarm(double seconds) {
    const itimerval timer{.it_value = {.tv_sec = static_cast<time_t>(std::ceil(seconds))}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

void tell(int stream, const std::string& text) {
    [[maybe_unused]] const auto written = write(stream, text.data(), text.size());
}

void carry_out_plan(int /*signal*/) {
    set_processor_alarm(0);
    tell(STDERR_FILENO, rescue.plan.for_stderr);
    tell(STDOUT_FILENO, rescue.plan.for_stdout);
    constexpr int polling_milliseconds = 100;
    for (bool changed = false; !rescue.states.empty();) {
        poll(nullptr, 0, polling_milliseconds);
        bool changing = false;
        for (std::size_t index = 0; index < rescue.states.size(); ++index) {
            const FileState now = state_of(rescue.plan.awaited_files[index].c_str());
            changing |= std::exchange(rescue.states[index], now) != now;
        }
        if (changed && !changing) {
            execv(rescue.arguments[0], rescue.arguments.data());
            break;
        }
        changed |= changing;
    }
    _exit(rescue.plan.exit_code);
}

}  // namespace

CrashGuard::CrashGuard(Plan plan) {
    rescue.plan = std::move(plan);
    rescue.states.clear();
    for (const std::filesystem::path& file : rescue.plan.awaited_files) {
        std::error_code absent;
        const auto saved = std::filesystem::last_write_time(file, absent);
        const bool saved_meanwhile =
            saved >= rescue.plan.since && saved <= std::filesystem::file_time_type::clock::now();
        rescue.states.push_back(saved_meanwhile ? FileState{} : state_of(file.c_str()));
    }
    rescue.arguments.clear();
    if (!rescue.states.empty()) rescue.plan.arguments.insert(rescue.plan.arguments.begin(), own_program().string());
    for (std::string& argument : rescue.plan.arguments) rescue.arguments.push_back(argument.data());
    rescue.arguments.push_back(nullptr);

    stack_t stack{};
    stack.ss_sp = rescue.stack.data();
    stack.ss_size = rescue.stack.size();
    sigaltstack(&stack, &rescue.usual_stack);
    struct sigaction action {};
    action.sa_handler = carry_out_plan;
    // A signal that was blocked would stay so in the program that starts afresh.
    action.sa_flags = SA_ONSTACK | SA_NODEFER;
    for (std::size_t index = 0; index < fatal_signals.size(); ++index)
        sigaction(fatal_signals[index], &action, &rescue.usual_actions[index]);
}

CrashGuard::~CrashGuard() {
    set_processor_alarm(0);
    for (std::size_t index = 0; index < fatal_signals.size(); ++index)
        sigaction(fatal_signals[index], &rescue.usual_actions[index], nullptr);
    sigaltstack(&rescue.usual_stack, nullptr);
}

void CrashGuard::allow(double seconds) { set_processor_alarm(allowed_ += seconds); }

}  // namespace lambent

#endif
