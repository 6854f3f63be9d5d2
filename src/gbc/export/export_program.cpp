#include "gbc/export/export_program.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/source_text.h"
#include "gbc/export/map_declarations.h"
#include "gbc/hosts/game/init.h"
#include "sm83/banks.h"

namespace lambent::gbc {
namespace {

// GBDK keeps bank 255 as the mark for its packer.
constexpr int last_game_bank = 254;

std::vector<const sm83::Section*> sections_from(const Program& program, std::size_t first, auto wanted,
                                                std::optional<std::size_t> end = {}) {
    std::vector<const sm83::Section*> sections;
    for (std::size_t i = first; i < end.value_or(program.sections().size()); ++i) {
        if (wanted(program.sections()[i])) sections.push_back(&program.sections()[i]);
    }
    return sections;
}

}  // namespace

ExportProgram::ExportProgram(const Subject& subject, const Project& project,
                             std::shared_ptr<const Environment> environment, std::string name, Toolchain tools,
                             const Progress& progress)
    : symbol(std::move(name)),
      toolchain(tools),
      job(subject, project, std::move(environment), HostKind::game),
      library(program, tools == Toolchain::gbdk ? "_current_bank" : "lambent_current_bank",
              tools == Toolchain::gbdk ? "_is_GBA" : "") {
    if (job.placement().views() > no_view) {
        throw Error(fmt::format("it has {} views, and a game can have {}", job.placement().views(), no_view),
                    "use fewer --views or --rows");
    }
    modules.push_back({"lambent", "What all of Lambent's objects share. Written by lambent export."});
    const std::size_t first_section = library.first_carried_section;
    const std::uint32_t first_label = library.first_carried_label;

    const GameHost host(program, library, job.project().game, job.placement(), footprint);
    library_cycles = host.cycles(1);
    engine = job.add_engine(host, progress);
    vblank = host.vblank(engine.code);
    works_at_single_speed = host.works_at_single_speed(engine.code);
    check_time();
    note_constants(host);
    for (const Label label : footprint.tables) program[label].is_public = true;
    program[host.record].is_public = true;
    sort_into_modules(host, first_section);
    for (const Region region : {Region::rom0, Region::wram}) {
        const auto parts = sections_from(
            program, 0, [&](const auto& section) { return section.region == region; }, first_section);
        modules[0].sections.push_back(&join_sections(program, region, parts));
    }
    for (std::uint32_t id = first_label; id < program.labels().size(); ++id) {
        std::string& label = program[{id}].name;
        if (!label.empty()) label.replace(0, std::string_view("lambent").size(), symbol);
    }
    check_sizes();
}

void ExportProgram::note_constants(const GameHost& host) {
    const Surface& image = job.placement().subject().views[0];
    const int first_palette = host.palettes().first;
    footprint.claims.push_back(
        {engine.code.uses_sprites ? Claim::Kind::sprite_palettes : Claim::Kind::background_palettes, first_palette,
         first_palette + engine.code.palettes - 1});
    if (const auto& map = engine.code.whole_map) {
        footprint.constants = map_constants(*map);
        footprint.constants.push_back({"VBLANK_LINES", vblank.lines(), "that showing its colours takes"});
        program[map->settings].is_public = true;
        return;
    }
    footprint.constants = {{"VIEWS", job.placement().views(), ""},
                           {"WIDTH", image.width, "pixels"},
                           {"HEIGHT", image.height, ""},
                           {"VBLANK_LINES", vblank.lines(), "that showing it takes, at double speed"}};
    if (const int rows = job.placement().subject().rows; rows > 1)
        footprint.constants.push_back({"ROWS", rows, "equal runs of views"});
    if (engine.code.uses_sprites) {
        footprint.constants.push_back({"SPRITE_COUNT", static_cast<int>(footprint.sprites.size()), ""});
    } else {
        footprint.constants.push_back({"COLUMN", host.map_corner().column, "of its top left corner, in the map"});
        footprint.constants.push_back({"ROW", host.map_corner().row, ""});
    }
    if (footprint.handler.entry) {
        footprint.constants.push_back({"LEAD", footprint.handler.lead, "set LYC to the object's y less this"});
    }
}

const sm83::Section& ExportProgram::write_home(Label init) {
    Code code(program, Region::rom0);
    const auto add_service = [&](const std::string& name, Label target, std::string_view result, std::string summary) {
        const Label label = code.here("lambent_" + name), pointer = program.label();
        program[label].is_public = true;
        program[label].description =
            summary + (result == "void" ? "\nDestroys: af" : "\nOut: a\nDestroys: f") + ", bc, de, hl";
        footprint.services.push_back({label, fmt::format("{} {}_{}(void)", result, symbol, name), std::move(summary)});
        code.ld(HL, pointer);
        code.jp(library.call_through.label);
        code.place(pointer);
        write_far_pointer(code, target);
    };
    const char* unless = footprint.starts_with_lcd_off ? " or if the LCD is on"
                         : works_at_single_speed       ? ""
                                                       : " or at single speed";
    add_service("init", init, "uint8_t",
                fmt::format("Starts the object afresh, in view 0. Returns 1.\n"
                            "It does nothing and returns 0 on a monochrome Game Boy{}.",
                            unless));
    if (footprint.handler.entry) {
        add_service("hblank", footprint.handler.entry, "void",
                    fmt::format("Call this from the LYC interrupt, with interrupts off. It returns {} lines later.",
                                footprint.handler.lines));
    }
    for (const Offer& offer : footprint.offers) {
        const Label label = code.here("lambent_" + offer.name);
        program[label].is_public = true;
        program[label].description = offer.summary + '\n' + offer.registers;
        footprint.services.push_back(
            {label, fmt::format("{} {}_{}({})", offer.result, symbol, offer.name, offer.parameters), offer.summary});
        code.ld(H, A);
        code.ldh(A, at_high(library.current_bank));
        code.push(AF);
        code.ld(A, sm83::bank(offer.target));
        library.write_map_bank(code);
        code.ld(A, H);
        code.call(Routine{offer.target});
        code.jp(library.leave);
    }
    return program.sections().back();
}

void ExportProgram::sort_into_modules(const GameHost& host, std::size_t first_section) {
    const Label init = write_init(host, engine.code);
    const auto own = [&](auto wanted) { return sections_from(program, first_section, wanted); };
    const auto in_rom = own([](const auto& section) { return section.region <= Region::romx; });
    const auto aligned =
        own([](const auto& section) { return section.region == Region::wram && section.alignment > 1; });
    const auto loose =
        own([](const auto& section) { return section.region == Region::wram && section.alignment == 1; });
    const auto high = own([](const auto& section) { return section.region == Region::hram; });

    const std::string heading = fmt::format("{}, from {}. Written by lambent export.", symbol,
                                            to_comment(job.project().inputs[0].filename().string()));
    modules.push_back({symbol,
                       heading,
                       {&write_home(init), &join_sections(program, Region::wram, loose),
                        &join_sections(program, Region::wram, aligned), &join_sections(program, Region::hram, high)}});
    const bool guarded = toolchain == Toolchain::gbdk && job.project().game.first_bank;
    for (const sm83::Section* bank : pack_into_banks(program, in_rom, guarded ? sm83::bank_guard_size : 0))
        modules.push_back({fmt::format("{}_bank{}", symbol, bank_count() + 1), heading, {bank}});
}

int ExportProgram::size_of(Region region, std::size_t first) const {
    int size = 0;
    for (const sm83::Module& module : std::span(modules).subspan(first)) {
        for (const sm83::Section* section : module.sections) {
            const bool paged = toolchain == Toolchain::gbdk && region == Region::wram && section->alignment > 1;
            size += section->region == region ? section->size + (paged ? 255 : 0) : 0;
        }
    }
    return size;
}

void ExportProgram::check_time() const {
    const bool single = job.project().game.single_speed;
    if (single && footprint.handler.entry)
        throw UsageError("the hicolor engine cannot do --single-speed", "leave that out, or use --engine palette");
    const int lines = single ? vblank.lines_at_single_speed() : vblank.lines();
    const int most = single ? VblankCost::most_lines_at_single_speed : VblankCost::most_lines;
    if (lines <= most) return;
    throw Error(fmt::format("showing it takes {} lines of VBlank, and a game can count on {}", lines, most),
                "make it smaller with --size, or give it fewer --palettes; a still picture can be --layer map");
}

void ExportProgram::check_sizes() const {
    const int banks = bank_count(), first = job.project().game.first_bank.value_or(1);
    if (first + banks - 1 > last_game_bank) {
        throw Error(fmt::format("it needs {} ROM banks, and there are {} from bank {} on", banks,
                                last_game_bank - first + 1, first),
                    "use fewer or smaller views, or --engine palette, which takes the least room");
    }
}

}  // namespace lambent::gbc
