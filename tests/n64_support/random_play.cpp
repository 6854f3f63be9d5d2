#include "n64_support/random_play.h"

#include <random>

#include "verify/n64/shots.h"

namespace lambent::n64::test {

Script random_play(int seconds, unsigned seed) {
    std::mt19937 random(seed);
    Script script;
    script.wait_for_count(frame_count_address, 1);
    for (int second = 0; second < seconds; ++second) {
        // A flying camera would soon be lost in the sky.
        if (second % 4 == 0) script.write(console::data_address, Bytes(sizeof(console::Pose::focus)));
        for (int part = 0; part < 4; ++part) {
            const auto tilt = [&](int lowest) { return static_cast<std::int8_t>(lowest + random() % (128 - lowest)); };
            const auto buttons = static_cast<std::uint16_t>(random() & 0xFF00);
            script.wait(15, {buttons, tilt(-127), tilt(second % 40 < 20 ? -40 : -127)});
        }
        script.read(console::fault_address, 4).read(console::data_address, sizeof(console::Header));
    }
    return script;
}

}  // namespace lambent::n64::test
