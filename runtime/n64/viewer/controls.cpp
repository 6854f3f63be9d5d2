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

// --tilt may start the camera beyond the steepest that the stick reaches.
float tilted(float elevation, float change) {
    return limited(elevation + change, lesser(elevation, -steepest), greater(elevation, steepest));
}

// What the player asks for in one frame, in radians.
struct Wishes {
    float turn, light, sideways, forwards;
    bool shifted;
};

void circle_object(Pose& pose, const Wishes& wishes, float show_step) {
    pose.turn = wrapped(pose.turn + wishes.turn + show_step);
    pose.camera_azimuth = wrapped(pose.camera_azimuth + wishes.sideways);
    if (wishes.shifted) {
        pose.light_elevation = limited(pose.light_elevation + wishes.light, -steepest, steepest);
        pose.camera_elevation = tilted(pose.camera_elevation, wishes.forwards);
    } else {
        pose.light_azimuth = wrapped(pose.light_azimuth + wishes.light);
        pose.distance = limited(pose.distance - wishes.forwards, 0, 12);
    }
    // The light swings from side to side, so that the show never dwells on the dark side.
    pose.light_azimuth += 1.7F * show_step * sine(2 * pose.turn);
}

// The sun keeps to the level circle that its shadows were baked for.
void fly(Pose& pose, const Wishes& wishes, float show_step) {
    constexpr float speed = 0.3F, farthest = 4;
    // Turning the scene is carrying the camera round it the other way.
    const float carry = -wishes.turn - show_step;
    const Vector from = pose.focus;
    Vector to = from.x * direction_from(carry + pi / 2, 0) + from.z * direction_from(carry, 0) + Vector{0, from.y, 0};
    if (carry == 0) to = from;
    pose.camera_azimuth = wrapped(pose.camera_azimuth + carry - (wishes.shifted ? 0 : wishes.sideways));
    if (wishes.shifted) {
        pose.camera_elevation = tilted(pose.camera_elevation, wishes.forwards);
        to = to + speed * wishes.sideways * direction_from(pose.camera_azimuth + pi / 2, 0);
    } else {
        to = to - speed * wishes.forwards * direction_from(pose.camera_azimuth, pose.camera_elevation);
    }
    pose.focus = length(to) > farthest ? farthest / length(to) * to : to;
    // In the show, the sun swings from one side of the camera to the other.
    const float swing = 1.45F * show_step * sine(pose.lamp_angle);
    pose.light_azimuth = wrapped(pose.light_azimuth + wishes.light - show_step - swing);
}

}  // namespace

void Controls::steer(Pose& pose, Pad pad, float seconds) {
    const std::uint16_t pressed = pad.buttons & ~held;
    held = pad.buttons;
    if (pressed & button::start) automatic = !automatic;
    if (pressed & button::z) shows_palettes = !shows_palettes;
    if (pressed & button::b) classic = !classic;

    const float step = radians_a_second * seconds;
    const auto axis = [&](std::uint16_t more, std::uint16_t less) {
        return (held & more ? step : 0) - (held & less ? step : 0);
    };
    const Wishes wishes{axis(button::right, button::left), axis(button::up, button::down), step * tilt(pad.stick_x),
                        step * tilt(pad.stick_y), (held & button::a) != 0};
    const float show_step = automatic ? 2 * pi / show_seconds * seconds : 0;
    (flies ? fly : circle_object)(pose, wishes, show_step);
    pose.lamp_angle = wrapped(pose.lamp_angle - show_step);
}

}  // namespace console
