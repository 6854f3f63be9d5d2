#pragma once

#include <optional>

#include "gbc/engines/shared/color/features.h"
#include "gbc/engines/shared/environment_cell.h"
#include "gbc/engines/shared/lattice.h"

// Amounts of light are darknesses here: see darkness.h.
namespace lambent::gbc {

// A palette colour, as the console lights it.
struct ColorEntry {
    std::optional<Color15> fixed;  // if set, nothing else counts
    LatticePoint normal;
    EnvironmentCell cell;
    std::array<int, 3> albedo{};
    int gloss = -1;  // its table
    int peak = 0;    // of the highlight
    GlossPlace place{};
    std::optional<std::array<int, 3>> constant;  // rim light and glow
};

// The tables that light entries, and the same arithmetic on the PC.
class LightTables {
public:
    // A darkness of 0 is this much light.
    static constexpr float brightest = 8;
    // The pages of a preset's tables, which fill a bank of work RAM. Red, green and blue each have a page of light by
    // value, for each light. An environment has four such sets instead, of four rings each.
    static constexpr int light_page = 0;
    static constexpr int second_light_page = 3;
    // The bits that a darkness gives: red, green's low ones, green's high ones, blue.
    static constexpr int output_page = 12;
    static constexpr int preset_size = 16 * 256;

    // The presets must outlive this.
    LightTables(const Presets& presets, const Subject& subject, const std::vector<Gloss>& glosses);

    const Presets& presets() const { return *presets_; }
    bool has_environment() const { return static_cast<bool>((*presets_)[0].environment); }
    // The lights whose N.L the entries need.
    int lights() const { return static_cast<int>((*presets_)[0].lights.size()); }

    const Bytes& preset_tables(int preset) const { return preset_tables_[preset]; }
    const Bytes& sums() const { return sums_; }
    std::span<const float> tightnesses() const { return tightnesses_; }
    // For each of those, the darkness that a distance from the half vector along one axis adds.
    const std::vector<Bytes>& gloss_tables() const { return gloss_tables_; }

    ColorEntry encode(const Swatch& swatch) const;
    ColorEntry background() const;
    // An entry's terms in linear light, whatever the tables' scale.
    glm::vec3 albedo_of(const ColorEntry& entry) const;
    glm::vec3 constant_of(const ColorEntry& entry) const;
    Color15 shade(const ColorEntry& entry, const Pose& pose) const;

private:
    Bytes make_preset_tables(int preset) const;
    glm::vec3 output_scale(int preset) const;
    int add(int darkness, int other) const;

    const Presets* presets_;
    std::vector<float> tightnesses_;
    glm::vec3 full_albedo_{1};  // which needs no instruction, since the output tables hold it
    std::vector<Bytes> preset_tables_;
    Bytes sums_;
    std::vector<Bytes> gloss_tables_;
};

}  // namespace lambent::gbc
