#include "gbc/console_test.h"

#include <algorithm>

#include "cli/write_files.h"
#include "encode/png.h"
#include "gbc_support/gambatte.h"

namespace lambent::test {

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
    write_files({{name, encode_png(sheet)}}, {});
    return testing::AssertionFailure() << differences << " pixels differ: see " << std::filesystem::absolute(name);
}

testing::AssertionResult plays_whole_pictures(const Built& built, const Script& script, bool in_gambatte_too) {
    const bool help = std::ranges::any_of(script, [](int buttons) { return buttons & button::select; });
    Debugger mgba(built.rom, static_cast<unsigned>(script.size()));
    std::optional<Gambatte> gambatte;
    if (in_gambatte_too) gambatte.emplace(built.rom.bytes).run(first_second);
    mgba.run(first_second);
    PictureChecker checker(built);
    checker.ask(mgba.pose());
    for (std::size_t frame = 0; frame < script.size(); ++frame) {
        mgba.run(1, script[frame]);
        checker.ask(mgba.pose());
        if (const auto expected = checker.mismatch(mgba.screen(), help))
            return same_picture(mgba.screen(), *expected) << " in mGBA, frame " << frame;
        if (!gambatte) continue;
        gambatte->run(1, script[frame]);
        if (const auto expected = checker.mismatch(gambatte->screen(), help)) {
            return same_picture(gambatte->screen(), *expected) << " in Gambatte, frame " << frame;
        }
    }
    if (mgba.lost_writes() > 0) return testing::AssertionFailure() << mgba.lost_writes() << " writes were lost";
    return testing::AssertionSuccess();
}

}  // namespace lambent::test
