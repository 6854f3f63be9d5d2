#pragma once

#include <optional>

#include "gbc/color/features.h"
#include "gbc/runtime/environment_cell.h"
#include "gbc/runtime/lattice.h"

// The console lights colours in linear light, but holds each amount as its darkness: a byte that grows by 14 when the
// amount halves. So it multiplies by adding, and adds with one look-up.
namespace lambent::gbc {

// A palette colour, as the console lights it.
struct ColorEntry {
    std::optional<Color15> fixed;  // if set, nothing else counts
    LatticePoint normal;
    EnvironmentCell cell;
    std::array<int, 3> albedo{};
    int gloss = -1;
    GlossPlace place{};
    std::optional<std::array<int, 3>> constant;  // rim light and glow
};

// The tables that light entries, and the same arithmetic on the host.
class LightTables {
public:
    // The pages of a look's tables, which fill a bank of work RAM. Red, green and blue each have a page of light by
    // value, for each light. An environment has four such sets instead, of four rings each.
    static constexpr int light_page = 0;
    static constexpr int second_light_page = 3;
    // The bits that a darkness gives: red, green's low ones, green's high ones, blue.
    static constexpr int output_page = 12;
    static constexpr int look_size = 16 * 256;

    // The looks must outlive this.
    LightTables(const Looks& looks, const Subject& subject, const std::vector<Gloss>& glosses);

    const Looks& looks() const { return *looks_; }
    bool has_environment() const { return static_cast<bool>((*looks_)[0].environment); }
    // The lights whose N.L the entries need.
    int lights() const { return static_cast<int>((*looks_)[0].lights.size()); }

    const Bytes& look_tables(int look) const { return look_tables_[look]; }
    // For half the difference of two darknesses, what to add to the second for their sum's.
    const Bytes& sums() const { return sums_; }
    // For each gloss, the darkness that a distance from the half vector along one axis adds.
    const std::vector<Bytes>& gloss_tables() const { return gloss_tables_; }

    ColorEntry encode(const Swatch& swatch) const;
    ColorEntry background() const;
    Color15 shade(const ColorEntry& entry, const Pose& pose) const;

private:
    Bytes make_look_tables(int look) const;
    glm::vec3 output_scale(int look) const;
    int add(int darkness, int other) const;

    const Looks* looks_;
    std::vector<Gloss> glosses_;
    glm::vec3 full_albedo_{1};  // which needs no instruction, since the output tables hold it
    std::vector<Bytes> look_tables_;
    Bytes sums_;
    std::vector<Bytes> gloss_tables_;
};

}  // namespace lambent::gbc
