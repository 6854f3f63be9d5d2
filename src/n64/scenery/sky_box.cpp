#include "n64/scenery/sky_box.h"

#include "formats/scenery.h"

namespace lambent::n64 {

std::vector<SkyPanel> sky_panels(const Sky& sky) {
    constexpr int size = 1 << console::sky_size_log2;
    std::vector<SkyPanel> panels;
    for (int part = 0; part < 24; ++part) {
        const int axis = part / 8;
        const auto point = [&](glm::vec2 texel) {
            const glm::vec2 place = texel / (size - 1.F) - glm::vec2(part & 1, part >> 1 & 1);
            const float side = part & 4 ? -1 : 1;
            glm::vec3 p;
            p[axis] = side;
            p[(axis + 1) % 3] = side * place.y;
            p[(axis + 2) % 3] = place.x;
            return 0.5F * p;
        };
        Bytes texels;
        for (int y = 0; y < size; ++y) {
            for (int x = 0; x < size; ++x) {
                const Rgb8 color = to_rgb8(sky.radiance_towards(glm::normalize(point(glm::vec2(x, y)))));
                // Dithering takes 8 for a five-bit level, which the screen shows as 255 / 31.
                for (const int channel : {color.r, color.g, color.b}) texels.push_back((channel * 248 + 127) / 255);
                texels.push_back(255);
            }
        }
        const auto corner = [&](int x, int y) {
            return Corner{point(glm::vec2(x, y) * (size - 1.F)), glm::vec2(x, y) * (size - 1.F)};
        };
        const Triangle triangles[] = {{corner(0, 0), corner(1, 0), corner(1, 1)},
                                      {corner(0, 0), corner(1, 1), corner(0, 1)}};
        panels.push_back({make_batches(triangles).at(0), std::move(texels)});
    }
    return panels;
}

}  // namespace lambent::n64
