#include <fmt/format.h>

#include "gbc/export/export.h"
#include "gbc/export/map_declarations.h"
#include "gbc/sprite_copy.h"

namespace lambent::gbc {
namespace {

std::string c_comment(std::string_view lines) { return sm83::comment(lines, "//"); }

std::string prototypes(std::span<const Service> services) {
    std::string text;
    for (const Service& service : services)
        text += fmt::format("\n{}{} __sdcccall(1);\n", c_comment(service.summary), service.prototype);
    return text;
}

std::string library_header(const ExportProgram& exported) {
    return fmt::format(R"({heading}#ifndef LAMBENT_H
#define LAMBENT_H

#include <stdint.h>

#if defined(__TARGET_ap) || defined(__TARGET_duck)
#error "Lambent needs a Game Boy Color's LCDC and STAT. Build for the gb target: an Analogue Pocket plays that ROM too."
#endif

typedef struct {{
    uint8_t state[{state}];
    // Its middle, on the screen. Yours to change. It starts where it is in an unscrolled map.
    int16_t x, y;
}} lambent_object_t;

// One copy of a sprite.
typedef struct {{
    uint8_t animation;  // one of its NAME_PLAY constants, which then sets the frame; or 0
    uint8_t playing, ticks;
    uint8_t frame;
    uint8_t flip;  // any of the three below, which equal GBDK's S_FLIPX, S_FLIPY and S_PRIORITY
    uint8_t state[{copy_state}];
}} lambent_copy_t;
#define LAMBENT_SPRITE_FLIP_X 0x20
#define LAMBENT_SPRITE_FLIP_Y 0x40
#define LAMBENT_SPRITE_BEHIND 0x80

// A sprite's light, from a level (0 to 15) and the direction towards it (0 right, 2 up, 4 left, 6 down).
#define LAMBENT_LIGHT(level, direction) ((uint8_t)((level) << 4 | (direction)))
#define LAMBENT_OVERHEAD 8

struct metasprite_t;
typedef uint8_t (*lambent_init_t)(void);

// The steps that fit a number of cycles. A frame has 140448 at double speed, and 70224 at single.
#define LAMBENT_STEP_CYCLES {step}UL
#define LAMBENT_STEPS(cycles) ((uint8_t)((cycles) / LAMBENT_STEP_CYCLES))

// A colour for the light or the ambient, from three bytes.
#define LAMBENT_RGB(r, g, b) ((uint32_t)(uint8_t)(r) << 16 | (uint16_t)(uint8_t)(g) << 8 | (uint8_t)(b))

// In pixels, for lambent_place_light's light: how far it stands towards the player, and how far it reaches sprites.
extern uint8_t lambent_light_height, lambent_light_radius;
{prototypes}
#endif
)",
                       fmt::arg("heading", c_comment(exported.modules[0].heading)), fmt::arg("state", record::x),
                       fmt::arg("copy_state", sprite_copy::size - sprite_copy::asked),
                       fmt::arg("step", Library::step_cycles),
                       fmt::arg("prototypes", prototypes(exported.library.services)));
}

std::string object_header(const ExportProgram& exported) {
    const Footprint& footprint = exported.footprint;
    std::string text = c_comment(describe_export(exported));
    text += fmt::format("#ifndef {0}\n#define {0}\n\n#include \"lambent.h\"\n\n", constant_name(exported, "LAMBENT_H"));
    for (const auto& [name, value, meaning] : footprint.constants)
        text += fmt::format("#define {} {}{}\n", constant_name(exported, name), value,
                            meaning.empty() ? "" : "  // " + meaning);
    if (!footprint.sprites.empty()) {
        text += "\n// For each sprite: its y and x from the image's top left corner, its tile and its attributes.\n";
        text += "#define " + constant_name(exported, "SPRITES") + " {";
        for (const auto& [y, x, tile, attributes] : footprint.sprites)
            text += fmt::format(" \\\n    {{{}, {}, {}, 0x{:02X}}},", y, x, tile, attributes);
        text += "}\n";
    }
    text += fmt::format("\nextern lambent_object_t {}_object;\n", exported.symbol);
    for (const auto& [label, type, count, meaning] : footprint.arrays)
        text += fmt::format("{}extern {} {}[{}];\n", c_comment(meaning), type, exported.program[label].name, count);
    if (exported.job.project().game.is_far()) {
        text += fmt::format(R"(
// Its bank and its init, for lambent_start or for a table.
extern const void __bank_{0};
uint8_t {0}(void);
#define {1} (uint8_t)&__bank_{0}, {0}

{2}#define {3}_init() lambent_start({1})
)",
                            exported.program[exported.init].name, constant_name(exported, "START"),
                            c_comment(exported.init_summary()), exported.symbol);
    }
    if (!footprint.tables.empty())
        text += "\n// A byte for each cell, row by row. BANK(name) gives each table's bank.\n";
    for (const Label table : footprint.tables)
        text +=
            fmt::format("extern const uint8_t {0}[];\nextern const void __bank_{0};\n", exported.program[table].name);
    if (exported.engine.code.whole_map) text += map_declarations_in_c(exported);
    return text + prototypes(footprint.services) + "\n#endif\n";
}

}  // namespace

Artifacts gbdk_files(const ExportProgram& exported) {
    Artifacts files = print_sdas(exported.program, exported.modules, exported.first_bank());
    files["lambent.h"] = to_bytes(library_header(exported));
    files[exported.symbol + ".h"] = to_bytes(object_header(exported));
    return files;
}

}  // namespace lambent::gbc
