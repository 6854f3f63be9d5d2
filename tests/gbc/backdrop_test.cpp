#include "gbc/backdrop.h"

#include <set>

#include "gbc/console_test.h"

namespace lambent::test {
namespace {

// Three materials of two colours each, in bands that all cross the object's outline.
Picture banded_art() {
    constexpr std::array<Rgb8, 6> inks{
        {{176, 96, 64}, {80, 40, 32}, {136, 144, 160}, {64, 68, 90}, {176, 40, 56}, {224, 192, 64}}};
    Picture art(160, 144);
    for (int i = 0; i < 160 * 144; ++i) {
        const int x = i % 160, y = i / 160;
        art.cells[i] = inks[2 * (y / 16 % 3) + (x % 8 == 0 || y % 4 == 0)];
    }
    return art;
}

TEST(Backdrop, ShowsOnlyItsOwnColorsAndNearlyAllInTheirPlaces) {
    const Picture art = banded_art();
    const Subject subject = gbc::on_backdrop(made_subject({.width = 48, .height = 48}), art);
    const auto ink_at = [&](int i) { return gbc::nearest_color(to_linear(art.cells[i]), Lcd::raw); };
    std::set<gbc::Color15> inks;
    for (int i = 0; i < 160 * 144; ++i) inks.insert(ink_at(i));
    for (const char* engine : {"palette", "hicolor"}) {
        const Built built(subject, {{"engine", engine}, {"lcd", "raw"}});
        GameBoy console(built.rom.bytes);
        console.run(first_second);
        const Screenshot screen = console.screen();
        int foreign = 0, misplaced = 0;
        for (int i = 0; i < 160 * 144; ++i) {
            if (subject.is_lit(subject.views[0].cells[i])) continue;
            foreign += !inks.contains(screen.cells[i]);
            misplaced += screen.cells[i] != ink_at(i);
        }
        EXPECT_EQ(foreign, 0) << engine;
        EXPECT_LT(misplaced, 20) << engine;
    }
}

}  // namespace
}  // namespace lambent::test
