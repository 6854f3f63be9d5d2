#include "gbc/hosts/viewer/listed_controls.h"

namespace lambent::gbc {

std::vector<ListedControl> listed_controls(const Subject& subject, const EngineCode& engine) {
    constexpr Buttons vertical = button::up | button::down, sideways = button::left | button::right;
    const bool is_animation = subject.views_per_second > 0;
    std::vector<ListedControl> controls{{vertical, "Orbit the light"}};
    if (engine.light_rises) controls.push_back({vertical, "Raise and lower the light", button::a});
    if (engine.scroll_range) {
        if (engine.scroll_range->x > 0) controls.push_back({sideways, "Scroll left and right"});
        if (engine.scroll_range->y > 0) controls.push_back({sideways, "Scroll up and down", button::a});
    } else {
        if (std::ssize(subject.views) > subject.rows)
            controls.push_back({sideways, is_animation ? "Wind the animation back or on" : "Turn the object"});
        if (subject.rows > 1) controls.push_back({sideways, "Turn about the second axis", button::a});
    }
    if (engine.presets > 1) controls.push_back({button::b, "Try the next lighting"});
    controls.push_back({button::start, "Start or stop the show"});
    controls.push_back({button::select, "Show or hide the help"});
    return controls;
}

}  // namespace lambent::gbc
