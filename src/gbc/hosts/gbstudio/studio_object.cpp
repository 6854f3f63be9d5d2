#include "gbc/hosts/gbstudio/studio_object.h"

#include <map>
#include <string>

#include "gbc/export/export_program.h"
#include "gbc/hosts/gbstudio/cartridge_ram.h"
#include "sm83/ram_code.h"

namespace lambent::gbc::studio {

GameOptions object_options() {
    GameOptions game;
    game.vram_bank = 1;
    game.high_ram = CartridgeRam::high_ram;
    // VBlank can interrupt the music, which has interrupted the drawing.
    game.interrupt_stack = 256;
    // GB Studio's own handlers come first, and the palettes after.
    game.vblank_lines = 6;
    return game;
}

ObjectSource::ObjectSource(ExportProgram& exported) {
    Program& program = exported.program;
    std::map<Region, CartridgeRam::Sections> parts;
    for (const sm83::Module& module : exported.modules) {
        for (const sm83::Section* section : module.sections) parts[section->region].push_back(section);
    }
    // The rest of bank 0 is the object's entrances, which the plugin does without.
    const sm83::RamCode moved = run_from_ram(program, *parts[Region::rom0].at(0), Region::romx);
    parts[Region::wram].push_back(moved.place);
    parts[Region::romx].push_back(moved.image);
    const CartridgeRam ram(program, parts[Region::wram], parts[Region::hram]);

    std::map<std::string, Label> labels;
    for (std::uint32_t id = 1; id < program.labels().size(); ++id) labels[program[{id}].name] = {id};
    for (const std::string_view routine : routines)
        routine_addresses.push_back(ram.address_of(labels.at("lambent_" + std::string(routine))));
    library = ram.address_of(moved.place_start);
    library_size = moved.image->size;
    record = ram.address_of(labels.at(exported.symbol + "_object"));
    state = record + record::state;

    program[exported.init] = {.name = exported.symbol + "_init", .is_public = true};
    program[moved.image_start] = {.name = exported.symbol + "_library", .is_public = true};
    files = ram.print(parts[Region::romx], exported.symbol);
}

}  // namespace lambent::gbc::studio
