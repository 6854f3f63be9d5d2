#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "base/error.h"
#include "gbc_support/exported.h"
#include "gbc_support/subjects.h"

namespace lambent::test {
namespace {

// An export with --first-bank, and a game with some bytes of its own in a bank.
class SharedBank : public testing::TestWithParam<bool> {
protected:
    void SetUp() override {
        if (uses_gbdk() && !std::getenv("GBDK_HOME")) GTEST_SKIP() << "GBDK_HOME is not set";
    }

    static bool uses_gbdk() { return GetParam(); }

    void export_to(int bank) {
        const Exported thing(made_subject({.views = 1}), {{"first-bank", std::to_string(bank)}});
        ASSERT_EQ(thing.exported.bank_count(), 1);
        bank_ = bank;
        objects_.clear();
        for (const auto& [name, bytes] : thing.files()) {
            if (name.extension() == ".s") objects_.push_back(assemble(name.stem(), bytes));
        }
    }

    // What the linker complains of, if it fails.
    std::string link_with(int bytes, int game_bank, bool game_first) const {
        const std::string source =
            fmt::format("{}.area _CODE\n_main::\nret\n.area _CODE_{}\n.ds {}\n.db 1\n",
                        uses_gbdk() ? "" : "__current_bank == 0xFF90\n__is_GBA == 0xFF91\n", game_bank, bytes - 1);
        std::vector<std::string> arguments = objects_;
        arguments.insert(game_first ? arguments.begin() : arguments.end(), assemble("game", to_bytes(source)));
        arguments.insert(arguments.begin(), {"-o", "game.ihx"});
        if (!uses_gbdk()) {
            arguments.insert(arguments.begin(), {"-msm83", "--no-std-crt0"});
            for (const int bank : {bank_, bank_ == game_bank ? 0 : game_bank}) {
                if (bank > 0) arguments.push_back(fmt::format("-Wl-b_CODE_{0}=0x{0:X}4000", bank));
            }
        }
        try {
            folder_.run(tool(uses_gbdk() ? "lcc" : "sdcc"), arguments);
        } catch (const Error& error) {
            return error.what();
        }
        return "";
    }

private:
    static std::filesystem::path tool(const std::string& name) {
        if (uses_gbdk()) return std::filesystem::path(std::getenv("GBDK_HOME")) / "bin" / name;
        return find_program(name, "/usr/bin").value();
    }

    std::string assemble(const std::string& name, const Bytes& source) const {
        std::string object = name + (uses_gbdk() ? ".o" : ".rel");
        folder_.write(name + ".s", source);
        folder_.run(tool("sdasgb"), {"-o", object, name + ".s"});
        return object;
    }

    ScratchFolder folder_;
    std::vector<std::string> objects_;
    int bank_ = 0;
};

TEST_P(SharedBank, IsALinkError) {
    for (const int bank : {1, 2, 254}) {
        export_to(bank);
        for (const bool game_first : {true, false}) {
            SCOPED_TRACE(fmt::format("bank {}, with the game {}", bank, game_first ? "first" : "last"));
            EXPECT_EQ(link_with(40, 3, game_first), "");
            for (const int bytes : {1, 40, 256})
                EXPECT_THAT(link_with(bytes, bank, game_first), testing::HasSubstr(fmt::format("_CODE_{}", bank)));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Linkers, SharedBank, testing::Bool(),
                         [](const auto& given) { return given.param ? "Gbdk" : "Sdcc"; });

}  // namespace
}  // namespace lambent::test
