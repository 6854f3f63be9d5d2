#include "n64_support/borders.h"

#include <map>
#include <set>

#include "n64/reference.h"
#include "n64_support/scenes.h"

namespace lambent::n64::test {
namespace {

constexpr int strip_width = 2, strip_reach = 60;

// The rise in brightness from the strip left of a column to the strip that starts there.
double rise_at(const Picture& picture, int column) {
    double sum = 0;
    for (int y = 120 - strip_reach; y < 120 + strip_reach; ++y) {
        for (int x = column - strip_width; x < column + strip_width; ++x) {
            const Rgb8 pixel = picture(x, y);
            sum += (x < column ? -1 : 1) * luminance(glm::vec3(pixel.r, pixel.g, pixel.b));
        }
    }
    return sum / (255 * 2 * strip_reach * strip_width);
}

}  // namespace

double mean_border_step(Look look, int groups, int views) {
    const Compiled compiled =
        compile(tiled_cylinder(), {.light = {.look = look}, .n64 = {.triangles = 160, .groups = groups}});
    // Borders run up the cylinder, through the points of its rim that two groups share.
    std::map<std::pair<float, float>, std::set<int>> groups_at;
    for (const Polygon& polygon : compiled.scenery.value().polygons) {
        for (const PolygonCorner& corner : polygon.corners) {
            if (corner.position.y > 0.7F) groups_at[{corner.position.x, corner.position.z}].insert(polygon.group);
        }
    }

    constexpr float distance = 2.2F;
    std::vector<console::Pose> poses(views, compiled.presentation.pose);
    for (int i = 0; i < views; ++i) {
        poses[i].camera_azimuth =
            poses[i].light_azimuth + (i % 2 == 0 ? 0.9F : -0.9F) + 0.4F * (static_cast<float>(i >> 1) - 0.5F);
        poses[i].camera_elevation = 0;
        poses[i].focus = distance * console::direction_from(poses[i].camera_azimuth, 0);
    }
    const std::vector<Shot> shots = shoot(rom_of(compiled), poses);
    double sum = 0, count = 0;
    for (int i = 0; i < views; ++i) {
        const Picture expected = trace_reference(compiled, poses[i]).picture;
        for (const auto& [place, sharers] : groups_at) {
            const console::Vector point{place.first, 0, place.second};
            const float towards = dot(point, console::direction_from(poses[i].camera_azimuth, 0));
            const float right = dot(point, console::direction_from(poses[i].camera_azimuth + console::pi / 2, 0));
            if (sharers.size() < 2 || towards < 0.45F) continue;
            const auto column =
                static_cast<int>(std::lround(160 + compiled.presentation.focal_length * right / (distance - towards)));
            sum += std::abs(rise_at(shots[i].picture, column) - rise_at(expected, column));
            ++count;
        }
    }
    return sum / count;
}

}  // namespace lambent::n64::test
