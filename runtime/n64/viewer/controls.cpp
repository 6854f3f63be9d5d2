#include "viewer/controls.h"

namespace console {
namespace {

constexpr float radians_a_second = pi / 2;
constexpr float steepest = 1.5F;

// From -1 to 1. Worn sticks do not come back to 0.
float tilt(std::int8_t position) {
    constexpr float slack = 8;
    return (position - limited(position, -slack, slack)) / (80 - slack);
}

}  // namespace

void Controls::steer(Pose& pose, Pad pad, float seconds) {
    const std::uint16_t pressed = pad.buttons & ~held;
    held = pad.buttons;
    if (pressed & button::start) automatic = !automatic;
    if (pressed & button::z) shows_palettes = !shows_palettes;

    const float step = radians_a_second * seconds;
    const auto axis = [&](std::uint16_t more, std::uint16_t less) {
        return (held & more ? step : 0) - (held & less ? step : 0);
    };
    const float show_step = 2 * pi / show_seconds * seconds;
    pose.turn = wrapped(pose.turn + axis(button::right, button::left) + (automatic ? show_step : 0));
    pose.camera_azimuth = wrapped(pose.camera_azimuth + step * tilt(pad.stick_x));
    if (held & button::a) {
        pose.light_elevation = limited(pose.light_elevation + axis(button::up, button::down), -steepest, steepest);
        pose.camera_elevation = limited(pose.camera_elevation + step * tilt(pad.stick_y), -steepest, steepest);
    } else {
        pose.light_azimuth = wrapped(pose.light_azimuth + axis(button::up, button::down));
        pose.distance = limited(pose.distance - step * tilt(pad.stick_y), 0, 12);
    }
    if (!automatic) return;
    // The light swings from side to side, so that the show never dwells on the dark side.
    pose.light_azimuth += 1.7F * show_step * sine(2 * pose.turn);
    pose.lamp_angle = wrapped(pose.lamp_angle - show_step);
}

}  // namespace console
