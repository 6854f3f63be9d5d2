#include "cli/terminal_progress.h"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

namespace lambent {

TerminalProgress::TerminalProgress(std::ostream& terminal, std::chrono::milliseconds patience)
    : painter_([this, &terminal, patience] { draw(terminal, patience); }) {}

TerminalProgress::~TerminalProgress() {
    {
        const std::lock_guard lock(mutex_);
        stopped_ = true;
    }
    stopping_.notify_one();
    painter_.join();
}

void TerminalProgress::update(std::string_view stage, double done) {
    const std::lock_guard lock(mutex_);
    stage_ = stage;
    done_ = std::clamp(done, 0., 1.);
}

void TerminalProgress::draw(std::ostream& terminal, std::chrono::milliseconds patience) {
    constexpr int bar_width = 24;
    constexpr std::string_view wipe = "\r\033[K";
    std::unique_lock lock(mutex_);
    const auto wait = [&](auto time) { return !stopping_.wait_for(lock, time, [&] { return stopped_; }); };
    if (!wait(patience)) return;
    int tick = 0;
    do {
        terminal << fmt::format("{}{} [{:<{}}] {}", wipe, "|/-\\"[tick++ % 4],
                                std::string(static_cast<std::size_t>(done_ * bar_width), '='), bar_width, stage_)
                 << std::flush;
    } while (wait(std::chrono::milliseconds(100)));
    terminal << wipe << std::flush;
}

}  // namespace lambent
