#include <fmt/format.h>

#include "gbc/export/export.h"
#include "gbc/export/map_declarations.h"
#include "gbc/sprite_copy.h"

namespace lambent::gbc {
namespace {

std::string routine_list(const Program& program, std::span<const Service> services) {
    std::string text;
    for (const Service& service : services) {
        const sm83::LabelInfo& label = program[service.label];
        text += "\n; " + label.name + '\n' + sm83::comment(label.description, ";  ");
    }
    return text;
}

std::string library_include(const ExportProgram& exported) {
    return fmt::format(
        R"({heading}; Your game must export the label lambent_current_bank: the byte of high RAM that holds the mapped ROM bank.
IF !DEF(LAMBENT_INC)
DEF LAMBENT_INC EQU 1

; An object's middle on the screen: two signed words in its record, which are yours to change.
DEF LAMBENT_X EQU {x}
DEF LAMBENT_Y EQU {y}
; One copy of a sprite: the bytes that are yours to change, and its size.
DEF LAMBENT_COPY_ANIMATION EQU {animation}
DEF LAMBENT_COPY_FRAME EQU {frame}
DEF LAMBENT_COPY_FLIP EQU {flip}
DEF LAMBENT_COPY_SIZE EQU {copy_size}
; The most cycles in a step. A frame has 140448 at double speed, and 70224 at single.
DEF LAMBENT_STEP_CYCLES EQU {step}
{routines}ENDC
)",
        fmt::arg("heading", sm83::comment(exported.modules[0].heading)), fmt::arg("x", record::x),
        fmt::arg("y", record::y), fmt::arg("animation", sprite_copy::animation), fmt::arg("frame", sprite_copy::frame),
        fmt::arg("flip", sprite_copy::flip), fmt::arg("copy_size", sprite_copy::size),
        fmt::arg("step", Library::step_cycles),
        fmt::arg("routines", routine_list(exported.program, exported.library.services)));
}

std::string object_include(const ExportProgram& exported) {
    const Footprint& footprint = exported.footprint;
    std::string text = sm83::comment(describe_export(exported));
    text += fmt::format("IF !DEF({})\nINCLUDE \"lambent.inc\"\n\n", constant_name(exported, "VBLANK_LINES"));
    for (const auto& [name, value, meaning] : footprint.constants)
        text += fmt::format("DEF {} EQU {}{}\n", constant_name(exported, name), value,
                            meaning.empty() ? "" : " ; " + meaning);
    if (!footprint.sprites.empty()) {
        text += "\n; For each sprite: its y and x from the image's top left corner, its tile and its attributes.\n";
        text += "MACRO " + constant_name(exported, "SPRITES") + '\n';
        for (const auto& [y, x, tile, attributes] : footprint.sprites)
            text += fmt::format("\tdb {}, {}, {}, ${:02X}\n", y, x, tile, attributes);
        text += "ENDM\n";
    }
    text += fmt::format("\n; {}_object\n;   Its record, which the library's routines take.\n", exported.symbol);
    for (const OfferedArray& array : footprint.arrays)
        text += fmt::format("\n; {}\n{}", exported.program[array.label].name, sm83::comment(array.meaning, ";  "));
    if (exported.job.project().game.is_far()) {
        text += fmt::format("\n{0}MACRO {1}\n\tld a, BANK({2})\n\tld de, {2}\n\tcall lambent_start\nENDM\n",
                            sm83::comment(exported.init_summary()), constant_name(exported, "INIT"),
                            exported.program[exported.init].name);
    }
    for (const Label table : footprint.tables)
        text += fmt::format("\n; {}\n;   A byte for each cell, row by row, in ROMX.\n", exported.program[table].name);
    if (exported.engine.code.whole_map) text += map_declarations_in_rgbds(exported);
    return text + routine_list(exported.program, footprint.services) + "ENDC\n";
}

}  // namespace

Artifacts rgbds_files(const ExportProgram& exported) {
    sm83::Module object = exported.modules[1];
    for (const sm83::Module& bank : std::span(exported.modules).subspan(2)) object.sections.push_back(bank.sections[0]);
    Artifacts files = print_rgbds(exported.program, object);
    files.merge(print_rgbds(exported.program, exported.modules[0]));
    files["lambent.inc"] = to_bytes(library_include(exported));
    files[exported.symbol + ".inc"] = to_bytes(object_include(exported));
    return files;
}

}  // namespace lambent::gbc
