#pragma once

#include "gbc/engines/lamp/pictures.h"
#include "gbc_support/built.h"

namespace lambent::test {

// What a game has set, in the RAM of any emulator.
struct MapSettings {
    glm::ivec2 camera{0};
    bool follows = true;
    std::vector<gbc::lamp::MovingLamp> lamps;

    static MapSettings read(const auto& console, int address, int lamps) {
        using namespace gbc::map_setting;
        const auto point = [&](int at) {
            const auto word = [&](int from) {
                return static_cast<std::int16_t>(console.peek(from) | console.peek(from + 1) << 8);
            };
            return glm::ivec2(word(address + at), word(address + at + 2));
        };
        MapSettings settings{point(camera_x), console.peek(address + gbc::map_setting::follows) != 0};
        for (int at = gbc::map_setting::lamps; lamps-- > 0; at += lamp_size)
            settings.lamps.push_back({point(at), console.peek(address + at + lamp_radius)});
        return settings;
    }

    void write(auto& console, int address) const {
        using namespace gbc::map_setting;
        const auto put = [&](int at, glm::ivec2 point) {
            for (int i = 0; i < 4; ++i) console.poke(address + at + i, point[i / 2] >> 8 * (i % 2) & 255);
        };
        put(camera_x, camera);
        console.poke(address + gbc::map_setting::follows, follows);
        for (int i = 0; i < std::ssize(lamps); ++i) {
            put(gbc::map_setting::lamps + i * lamp_size, lamps[i].place);
            console.poke(address + gbc::map_setting::lamps + i * lamp_size + lamp_radius, lamps[i].radius);
        }
    }
};

// The screen that these settings should give under the map's own light, or by plain day.
Screenshot expected_screen(const gbc::lamp::LampMap& map, const gbc::lamp::Room& room, const MapSettings& settings,
                           bool by_day = false);

}  // namespace lambent::test
