#include "cli/write_files.h"

#include <gtest/gtest.h>

#include <csignal>

#include "base/error.h"
#include "support/workspace.h"

namespace lambent::test {
namespace {

namespace fs = std::filesystem;

class WriteFiles : public testing::Test, public Workspace {};

TEST_F(WriteFiles, UnchangedFilesKeepTheirDatesOnlyIfAsked) {
    const auto long_ago = fs::last_write_time(write("same", to_bytes("same"))) - std::chrono::hours(1);
    for (const bool keeps : {true, false}) {
        fs::last_write_time(path("same"), long_ago);
        write("other", to_bytes("old"));
        write_outcome({.artifacts = {{path("same"), to_bytes("same")}, {path("other"), to_bytes("new")}},
                       .keeps_unchanged = keeps});
        EXPECT_EQ(fs::last_write_time(path("same")) == long_ago, keeps);
        EXPECT_EQ(read_text("other"), "new");
    }
}

TEST_F(WriteFiles, StaleFilesGoUnlessTheyAreInUse) {
    write_outcome({.artifacts = {{path("output"), to_bytes("new")}},
                   .stale_files = {write("stale", {}), path("input"), path("./output"), path("absent")}},
                  std::vector<fs::path>{write("input", {})});
    EXPECT_FALSE(fs::exists(path("stale")));
    EXPECT_TRUE(fs::exists(path("input")));
    EXPECT_EQ(read_text("output"), "new");
}

TEST_F(WriteFiles, AnInterruptWhileWritingLeavesNothingNew) {
    write("old", to_bytes("earlier"));
    // The workspace holds interrupts back as well, so this one is still waiting when the first file has been staged.
    const auto interrupted = [&] {
        std::raise(SIGTERM);
        try {
            write_files({{path("a/new/file"), {}}, {path("old"), {}}}, {});
        } catch (const Error&) {
            std::_Exit(3);
        }
    };
    EXPECT_EXIT(interrupted(), testing::ExitedWithCode(3), "");
    EXPECT_EQ(read_text("old"), "earlier");
    EXPECT_EQ(std::distance(fs::directory_iterator(path()), {}), 1);
}

}  // namespace
}  // namespace lambent::test
