#pragma once

#include <optional>

#include "gbc/hosts/host.h"
#include "gbc/presets.h"

// An export's tables have its own light's colours in them. Once a game sets others, these routines light each colour
// from its terms instead, which takes about three times as long. They use the same darknesses as LightTables.
namespace lambent::gbc {

// A colour whose place in the light is known: albedo * (ambient + light * diffuse) + light * highlight.
struct ColorTerms {
    std::optional<Color15> fixed;  // if set, nothing else counts
    glm::vec3 albedo{1}, diffuse{1};
    float highlight = 0;
};

// The export's own light, for the settings that a game leaves alone.
struct OwnLight {
    glm::vec3 light{1}, ambient{0};
    Lcd lcd = Lcd::corrected;
    bool is_environment = false;

    static OwnLight of(const Presets& presets);
};

// A colour's red, green and blue are in C, D and E between these steps. Each may change all other registers.
class LiveColors {
public:
    // A darkness of 0 is this much light, which no sum can reach.
    static constexpr float brightest = 32;
    static constexpr int most_cycles = 1500;  // of one colour, or of write_prepare

    // The host must have controls, and outlive this.
    LiveColors(const Host& host, const OwnLight& own);

    // Clears Z if the game has set anything.
    void write_ask(Code& code) const;
    // Once for each picture: leaves the darknesses of the light, and then of the ambient, in six bytes.
    void write_prepare(Code& code) const { code.call(prepare_); }
    Label amounts() const { return amounts_; }

    // From the darknesses of the diffuse shares to those of the light that arrives, with the ambient.
    void write_arrive(Code& code) const { code.call(arrive_); }
    // Adds a light of this colour, whose share's darkness is in B.
    void write_add_light(Code& code, glm::vec3 color) const;
    void write_multiply(Code& code, glm::vec3 albedo) const;
    // Adds the game's light, with a share whose darkness is in B.
    void write_highlight(Code& code) const { code.call(highlight_); }
    // Leaves the colour in BC.
    void write_output(Code& code) const { code.call(output_); }

    // All the steps.
    void write_color(Code& code, const ColorTerms& terms) const;
    // The darknesses of these shares, for write_arrive.
    void write_diffuse(Code& code, glm::vec3 shares) const;
    // A table of an environment's light holds darknesses that are this much too high for write_arrive.
    static const int environment_excess;

private:
    Routine define_prepare(Program& program) const;

    const Host* host_;
    OwnLight own_;
    Label amounts_, other_;
    Routine prepare_, arrive_, add_other_, multiply_, highlight_, output_;
};

}  // namespace lambent::gbc
