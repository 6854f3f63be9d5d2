#include "gbc_support/lamp_rig.h"

#include "gbc/engines/lamp/color_code.h"

namespace lambent::test {

Screenshot expected_screen(const gbc::lamp::LampMap& map, const gbc::lamp::Room& room, const MapSettings& settings,
                           bool by_day) {
    const auto colors = colors_under(map, by_day ? glm::vec3(1) : map.light.ambient, map.light.color);
    Screenshot screen(gbc::screen_width, gbc::screen_height);
    std::ranges::transform(predict_screen(map, room, settings.camera, settings.lamps, by_day).cells,
                           screen.cells.begin(), [&](int color) { return colors[color]; });
    return screen;
}

}  // namespace lambent::test
