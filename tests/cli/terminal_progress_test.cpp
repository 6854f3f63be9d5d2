#include "cli/terminal_progress.h"

#include <gmock/gmock.h>

#include <atomic>
#include <sstream>

namespace lambent::test {
namespace {

// Tells another thread once it has been given this line.
class AwaitedLine : public std::stringbuf {
public:
    static constexpr const char* line = "[============            ] rendering";
    std::atomic<bool> has_come = false;

private:
    int sync() override {
        has_come = str().find(line) != std::string::npos;
        has_come.notify_one();
        return 0;
    }
};

TEST(TerminalLine, AppearsOnlyForLongWorkAndIsWiped) {
    std::ostringstream quick;
    TerminalProgress(quick, std::chrono::hours(1)).update("reading", 0.5);
    EXPECT_EQ(quick.str(), "");

    AwaitedLine text;
    std::ostream slow(&text);
    {
        TerminalProgress line(slow, std::chrono::milliseconds(0));
        line.update("rendering", 0.5);
        text.has_come.wait(false);
    }
    EXPECT_THAT(text.str(), testing::EndsWith(AwaitedLine::line + std::string("\r\033[K")));
}

}  // namespace
}  // namespace lambent::test
