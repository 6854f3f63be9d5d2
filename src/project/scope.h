#pragma once

#include <string>
#include <string_view>

namespace lambent {

struct Project;

// The cases in which a setting applies, joined with |. A scope that names no kind of input takes every kind. The same
// holds for targets, and for the engines of each console.
namespace only {
using Cases = unsigned;

constexpr Cases models = 1U << 0, images = 1U << 1, tiled_maps = 1U << 2;
constexpr Cases inputs = models | images | tiled_maps;

constexpr Cases gbc_rom = 1U << 4, gbdk = 1U << 5, rgbds = 1U << 6, n64_rom = 1U << 8, libdragon = 1U << 9;
constexpr Cases sheet = 1U << 10;  // of `lambent inspect`
constexpr Cases gbc_exports = gbdk | rgbds, gbc = gbc_rom | gbc_exports, n64 = n64_rom | libdragon;
constexpr Cases roms = gbc_rom | n64_rom, exports = gbc_exports | libdragon, consoles = gbc | n64;
constexpr Cases targets = consoles | sheet;

constexpr Cases hicolor = 1U << 12, palette = 1U << 13, compiled = 1U << 14, direct = 1U << 15, lamp = 1U << 16;
constexpr Cases sprite = 1U << 17;
constexpr Cases view_engines = hicolor | palette | compiled | direct, gbc_engines = view_engines | lamp | sprite;
constexpr Cases object = 1U << 20, scene = 1U << 21, n64_engines = object | scene;

// Out of its inputs and engines, it is refused even as a key of a project file. Other keys are reported there.
constexpr Cases strictly = 1U << 24;
// The same, where another setting overrules it.
constexpr Cases exclusively = 1U << 25;
}  // namespace only

struct Scope {
    only::Cases cases = 0;
    // If other settings leave this one nothing to do, says how, to follow "it has no effect". `use` holds the one
    // input, target and engine of the compile.
    std::string_view (*overruled)(const Project&, only::Cases use) = nullptr;
    // The value that asks for nothing, which any engine accepts.
    std::string_view idle_value = "false";

    // Whether it can apply in one of these cases of a `kind`, such as only::inputs.
    bool takes(only::Cases kind, only::Cases wanted) const;
    // Its cases of a kind in words, such as "models and images"; empty if it takes them all.
    std::string words(only::Cases kind) const;
    // All its limits in words, leaving out what holds for all of `targets`.
    std::string describe(only::Cases targets = only::targets) const;
};

}  // namespace lambent
