#pragma once

#include <vector>

#include "gbc/angles.h"
#include "gbc/lcd.h"
#include "light/environment.h"
#include "project/project.h"

namespace lambent::gbc {

// The ways of lighting that B steps through. The first is the one that the project asks for; the others differ from it
// only in their colours and toon bands, so that the same code serves them all.
class Presets {
public:
    Presets(const Project& project, std::shared_ptr<const Environment> environment);

    // Drops all but the first.
    void keep_first() { presets_.resize(1); }

    int size() const { return static_cast<int>(presets_.size()); }
    // The lights' directions are not set.
    const Lighting& operator[](int preset) const { return presets_[preset]; }
    // What multiplies the environment's light in this preset.
    glm::vec3 tint(int preset) const { return tints_[preset]; }
    // With the lights in place, for comparing with the console.
    Lighting at(const Pose& pose) const;
    LightAngles second_light(LightAngles first) const { return {first.azimuth + second_.azimuth, second_.zenith}; }

    Lcd lcd() const { return lcd_; }
    glm::vec3 background() const { return background_; }

private:
    std::vector<Lighting> presets_;
    std::vector<glm::vec3> tints_;
    LightAngles second_;
    Lcd lcd_;
    glm::vec3 background_;
};

}  // namespace lambent::gbc
