#pragma once

#include <chrono>
#include <condition_variable>
#include <iosfwd>
#include <mutex>
#include <string>
#include <thread>

namespace lambent {

// One line on a terminal that says what is being done. It appears once the work has taken `patience`, and is wiped
// when this is destroyed. A thread of its own draws it, so that it moves even while a library reports nothing.
// Where there are no threads, each update may draw it.
class TerminalProgress {
public:
    TerminalProgress(std::ostream& terminal, std::chrono::milliseconds patience);
    ~TerminalProgress();

    void update(std::string_view stage, double done);

private:
    void draw();

    std::ostream& terminal_;
    std::chrono::steady_clock::time_point next_drawing_;
    int drawings_ = 0;
    std::mutex mutex_;
    std::condition_variable stopping_;
    bool stopped_ = false;
    std::string stage_ = "working";
    double done_ = 0;
    std::thread painter_;
};

}  // namespace lambent
