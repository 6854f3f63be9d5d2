#pragma once

#include "gbc/hosts/game/library.h"
#include "gbc/hosts/palettes.h"

namespace lambent::gbc {

// Colours pass through the library, which may grade them, and may hand them to the game instead of the hardware.
class GamePalettes : public Palettes {
public:
    // The library must outlive this.
    GamePalettes(const Library& shared, int first_palette, int palettes)
        : Palettes(first_palette, palettes), library_(&shared) {}

    // What write_from_table takes, for planning a VBlank.
    static constexpr int cycles_for(int palettes) { return 170 + 136 * palettes; }

    void write_start(Code& code, PaletteSet set, int palettes, Value colors) const override;
    void write_hold(Code& code, PaletteSet set, int palettes) const override;
    void write_finish(Code& code, PaletteSet set, int palettes) const override;
    void write_grade(Code& code, int colors) const override;
    void write_from_stack(Code& code, PaletteSet set, int palettes) const override;
    void write_from_table(Code& code, PaletteSet set, int palettes) const override;

private:
    int number_in(PaletteSet set) const { return first + (set == PaletteSet::sprites ? palette_count : 0); }
    void write_states(Code& code, PaletteSet set, int palettes) const;
    void write_if_graded(Code& code, const std::function<void()>& body) const;

    const Library* library_;
};

}  // namespace lambent::gbc
