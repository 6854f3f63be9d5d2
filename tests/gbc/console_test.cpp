#include "gbc/console_test.h"

#include <algorithm>

#include "cli/write_files.h"
#include "encode/png.h"
#include "gbc_support/gambatte.h"

namespace lambent::test {
namespace {

testing::AssertionResult play_script(auto& console, int pose_address, const Built& built, const Script& script) {
    const bool help = std::ranges::any_of(script, [](int buttons) { return buttons & button::select; });
    console.run(first_second);
    PictureChecker checker(built);
    checker.ask(pose_in(console, pose_address));
    for (std::size_t frame = 0; frame < script.size(); ++frame) {
        console.run(1, script[frame]);
        checker.ask(pose_in(console, pose_address));
        if (const auto expected = checker.mismatch(console.screen(), help))
            return same_picture(console.screen(), *expected) << ", frame " << frame;
    }
    return testing::AssertionSuccess();
}

}  // namespace

testing::AssertionResult same_picture(const Screenshot& actual, const Screenshot& expected) {
    if (actual == expected) return testing::AssertionSuccess();
    Picture sheet(3 * actual.width, actual.height);
    int differences = 0;
    for (int y = 0; y < actual.height; ++y) {
        for (int x = 0; x < actual.width; ++x) {
            sheet(x, y) = gbc::displayed(expected(x, y), Lcd::raw);
            sheet(x + actual.width, y) = gbc::displayed(actual(x, y), Lcd::raw);
            sheet(x + 2 * actual.width, y).r = actual(x, y) == expected(x, y) ? 0 : 255;
            differences += actual(x, y) != expected(x, y);
        }
    }
    std::string name = std::string(testing::UnitTest::GetInstance()->current_test_info()->name()) + ".png";
    std::ranges::replace(name, '/', '-');
    const std::filesystem::path picture = std::filesystem::path(BUILD_FOLDER) / name;
    write_files({{picture, encode_png(sheet)}}, {});
    return testing::AssertionFailure() << differences << " pixels differ: see " << picture;
}

testing::AssertionResult plays_whole_pictures(const Built& built, const Script& script, bool in_gambatte_too) {
    Debugger mgba(built.rom, static_cast<unsigned>(script.size()));
    const int pose = mgba.address_of("viewer_pose");
    if (auto result = play_script(mgba, pose, built, script); !result) return result << " in mGBA";
    if (mgba.lost_writes() > 0) return testing::AssertionFailure() << mgba.lost_writes() << " writes were lost";
    if (!in_gambatte_too) return testing::AssertionSuccess();
    Gambatte gambatte(built.rom.bytes);
    return play_script(gambatte, pose, built, script) << " in Gambatte";
}

}  // namespace lambent::test
