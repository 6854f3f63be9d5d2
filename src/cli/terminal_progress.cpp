#include "cli/terminal_progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "process/system.h"

namespace lambent {
namespace {

constexpr std::string_view wipe_line = "\r\033[K";

}  // namespace

TerminalProgress::TerminalProgress(std::ostream& terminal, std::chrono::milliseconds patience)
    : terminal_(terminal), next_drawing_(std::chrono::steady_clock::now() + patience) {
    if (is_webassembly) return;
    painter_ = std::thread([this] {
        std::unique_lock lock(mutex_);
        while (!stopping_.wait_until(lock, next_drawing_, [&] { return stopped_; })) draw();
    });
}

TerminalProgress::~TerminalProgress() {
    {
        const std::lock_guard lock(mutex_);
        stopped_ = true;
    }
    stopping_.notify_one();
    if (painter_.joinable()) painter_.join();
    if (drawings_ > 0) terminal_ << wipe_line << std::flush;
}

void TerminalProgress::update(std::string_view stage, double done) {
    const std::lock_guard lock(mutex_);
    stage_ = stage;
    done_ = std::clamp(done, 0., 1.);
    if (is_webassembly && std::chrono::steady_clock::now() >= next_drawing_) draw();
}

void TerminalProgress::draw() {
    constexpr int bar_width = 24;
    terminal_ << fmt::format("{}{} [{:<{}}] {}", wipe_line, "|/-\\"[drawings_++ % 4],
                             std::string(static_cast<std::size_t>(done_ * bar_width), '='), bar_width, stage_)
              << std::flush;
    next_drawing_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
}

}  // namespace lambent
