#include "gbc_support/measures.h"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <random>

#include "gbc/presets.h"
#include "light/shadows.h"

namespace lambent::test {
namespace {

constexpr int boot_frames = 40;

// For the picture that was being drawn, the one that was asked for, and a view's way to VRAM.
int frames_to_settle(const Built& built) {
    return 2 * static_cast<int>(std::lround(gbc::refresh_rate / built.figure("pictures_per_second"))) + 14;
}

// Calls visit(texel, the colour shown there, its place on the screen) for each lit pixel.
void for_each_lit(const Built& built, int view, const Screenshot& shot, auto visit) {
    const Surface& surface = built.subject.views[view];
    const int left = (shot.width - surface.width) / 2, top = (shot.height - surface.height) / 2;
    const auto open = [&](int x, int y) {
        return shot.contains(x + left, y + top) && !(surface.contains(x, y) && surface(x, y).covered());
    };
    for (int y = 0; y < surface.height; ++y) {
        for (int x = 0; x < surface.width; ++x) {
            const bool outline =
                built.project.gbc.outline && (open(x - 1, y) || open(x + 1, y) || open(x, y - 1) || open(x, y + 1));
            if (built.subject.is_lit(surface(x, y)) && !outline)
                visit(surface(x, y), shot(x + left, y + top), glm::ivec2(x + left, y + top));
        }
    }
}

}  // namespace

double measure_wrong_shade(const Built& built, int step) {
    const auto rgb15 = [](int r, int g, int b) {
        return (r * 31 + 127) / 255 | (g * 31 + 127) / 255 << 5 | (b * 31 + 127) / 255 << 10;
    };
    const std::array colors{rgb15(0x22, 0x19, 0x20), rgb15(0x59, 0x41, 0x56), rgb15(0x77, 0x55, 0x7C),
                            rgb15(255, 255, 255)};
    Debugger console(built.rom);
    console.run(boot_frames);
    const int views = static_cast<int>(built.subject.views.size());
    const int zenith = console.pose().light.zenith;
    double wrong = 0, lit = 0;
    for (int i = 0; i < views * 32; i += step) {
        const double azimuth = glm::radians(360.0 * (i % 32) / 32), tilt = glm::radians(65.0);
        const glm::dvec3 light{std::sin(tilt) * std::cos(azimuth), std::sin(tilt) * std::sin(azimuth), std::cos(tilt)};
        const Screenshot shot = console.show({i / 32, {i % 32 * 8, zenith}}, views, frames_to_settle(built) - 11);
        for_each_lit(built, i / 32, shot, [&](const Texel& texel, gbc::Color15 color, glm::ivec2) {
            wrong +=
                color != colors[static_cast<int>((0.4 + 0.365 * glm::dot(glm::dvec3(texel.normal), light)) * 127 / 32)];
            lit += 1;
        });
    }
    return wrong / lit;
}

RelitError measure_relit(const Built& built, int step, int preset) {
    const gbc::Presets presets(built.project, built.environment);
    const std::vector<glm::vec3> lights = fibonacci_directions(64);
    Debugger console(built.rom);
    console.run(boot_frames);
    const int views = static_cast<int>(built.subject.views.size());
    double error = 0, count = 0;
    std::array<double, 2> steps{}, pairs{};  // inside tiles, and across their borders
    for (int i = 0; i < views * 64; i += step) {
        const gbc::Pose pose{i / 64, gbc::LightAngles::towards(lights[i % 64]), preset};
        Lighting lighting = presets.at(pose);
        if (!lighting.lights.empty()) lighting.lights[0].direction = lights[i % 64];
        const bool same_view = i % 64 >= step;
        const Screenshot shot = console.show(pose, views, same_view ? 4 : frames_to_settle(built));
        Grid<std::optional<glm::vec3>> misses(shot.width, shot.height);
        for_each_lit(built, pose.view, shot, [&](const Texel& texel, gbc::Color15 color, glm::ivec2 place) {
            const glm::vec3 exact = shade(built.subject, texel, lighting);
            const Rgb8 shown = gbc::displayed(color, presets.lcd());
            glm::vec3& miss = misses(place.x, place.y).emplace(glm::vec3(shown.r, shown.g, shown.b) / 255.F);
            for (int channel = 0; channel < 3; ++channel)
                miss[channel] -= linear_to_srgb(std::min(exact[channel], 1.F));
            error += glm::dot(miss, miss);
            count += 3;
            for (const int axis : {0, 1}) {
                const glm::ivec2 before = place - glm::ivec2(1 - axis, axis);
                if (place[axis] == 0 || !misses(before.x, before.y)) continue;
                steps[place[axis] % 8 == 0] += glm::distance(miss, *misses(before.x, before.y));
                pairs[place[axis] % 8 == 0] += 1;
            }
        });
    }
    return {-10 * std::log10(error / count), steps[1] / pairs[1] / (steps[0] / pairs[0])};
}

Script random_script(int frames, unsigned seed, int allowed_buttons) {
    std::mt19937 random(seed);
    Script script;
    while (std::ssize(script) < frames) {
        // Each button is down a quarter of the time, and Right half of it, so that the object gets up to speed.
        const unsigned bits = random();
        script.insert(script.end(), 1 + random() % 24,
                      static_cast<int>(bits & (bits >> 8 | button::right) & allowed_buttons));
    }
    script.resize(frames);
    return script;
}

void PictureChecker::ask(const gbc::Pose& pose) {
    poses_.insert(poses_.begin(), pose);
    poses_.resize(std::min<std::size_t>(poses_.size(), frames_to_settle(*built_)));
    if (predictions_.size() > 200) predictions_.clear();
}

const Screenshot& PictureChecker::prediction(const gbc::Pose& pose) {
    const auto [place, added] = predictions_.try_emplace(
        {pose.view, pose.light.azimuth, pose.light.zenith, pose.preset, pose.scroll.x, pose.scroll.y});
    if (added) place->second = built_->rom.predict(pose);
    return place->second;
}

std::optional<Screenshot> PictureChecker::mismatch(const Screenshot& frame, bool ignore_help) {
    const std::ptrdiff_t margin = ignore_help ? 8 * frame.width : 0;
    const auto matches = [&](const gbc::Pose& pose) {
        return std::equal(frame.cells.begin() + margin, frame.cells.end() - margin,
                          prediction(pose).cells.begin() + margin);
    };
    // A view may take longer to arrive than the light does.
    for (std::size_t view_lag = 0; view_lag < poses_.size(); ++view_lag) {
        for (std::size_t lag = 0; lag + view_lag < poses_.size() && (view_lag == 0 || lag < 5); ++lag) {
            if (matches({poses_[lag + view_lag].view, poses_[lag].light, poses_[lag].preset, poses_[lag].scroll}))
                return std::nullopt;
        }
    }
    return prediction(poses_[std::min<std::size_t>(2, poses_.size() - 1)]);
}

}  // namespace lambent::test
