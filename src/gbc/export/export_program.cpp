#include "gbc/export/export_program.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/source_text.h"
#include "gbc/export/entrances.h"
#include "gbc/export/map_declarations.h"
#include "gbc/hosts/game/init.h"
#include "gbc/hosts/game/tile_assignment.h"
#include "sm83/banks.h"

namespace lambent::gbc {
namespace {

// Sprites that are lit alike would take all seven, and leave none for the next export.
constexpr int usual_sprite_palettes = 4;

Project with_palettes(Project project) {
    const int usual = project.gbc.layer == Layer::sprites ? usual_sprite_palettes : palette_count;
    assign_palettes(project.game, palette_kind(project), std::min(usual, project.game.most_palettes));
    return project;
}

std::vector<const sm83::Section*> sections_from(const Program& program, std::size_t first, auto wanted,
                                                std::optional<std::size_t> end = {}) {
    std::vector<const sm83::Section*> sections;
    for (std::size_t i = first; i < end.value_or(program.sections().size()); ++i) {
        if (wanted(program.sections()[i])) sections.push_back(&program.sections()[i]);
    }
    return sections;
}

}  // namespace

std::string overlay_block_name(int number) { return fmt::format("lambent_overlay_{}", number); }

Claim::Kind palette_kind(const Project& project) {
    return shows_as_sprites(project) ? Claim::Kind::sprite_palettes : Claim::Kind::background_palettes;
}

bool can_share_palettes(const Project& project) {
    return choose_engine(project, HostKind::game).engine == Engine::sprite;
}

ExportProgram::ExportProgram(const Subject& subject, const Project& project,
                             std::shared_ptr<const Environment> environment, std::string name, Toolchain tools,
                             const Progress& progress)
    : symbol(std::move(name)),
      toolchain(tools),
      job(subject, with_palettes(project), std::move(environment), HostKind::game),
      library(program, tools == Toolchain::gbdk ? "_current_bank" : "lambent_current_bank",
              tools == Toolchain::gbdk ? "_is_GBA" : "") {
    if (job.placement().views() > no_view) {
        throw Error(fmt::format("it has {} views, and a game can have {}", job.placement().views(), no_view),
                    "use fewer --views or --rows");
    }
    modules.push_back({"lambent", "What all of Lambent's objects share. Written by lambent export."});

    const GameHost host(program, library, job.project().game, job.placement(), footprint,
                        !project.gbc.backdrop.empty());
    library_cycles = host.cycles(1);
    engine = job.add_engine(host, progress);
    vblank = host.vblank(engine.code);
    works_at_single_speed = host.works_at_single_speed(engine.code);
    check_time();
    note_constants(host);
    for (const Label label : footprint.tables) program[label].is_public = true;
    program[host.record].is_public = true;
    for (const OfferedArray& array : footprint.arrays) program[array.label].is_public = true;
    sort_into_modules(host);
    for (std::uint32_t id = library.first_carried_label; id < program.labels().size(); ++id) {
        std::string& label = program[{id}].name;
        if (!label.empty()) label.replace(0, std::string_view("lambent").size(), symbol);
    }
    add_library_module();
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
    footprint.constants.insert(footprint.constants.begin(),
                               {{"VIEWS", job.placement().views(), ""},
                                {"WIDTH", image.width, "pixels"},
                                {"HEIGHT", image.height, ""},
                                {"VBLANK_LINES", vblank.lines(), "that showing it takes, at double speed"}});
    if (const int rows = job.placement().subject().rows; rows > 1)
        footprint.constants.push_back({"ROWS", rows, "equal runs of views"});
    if (!footprint.sprites.empty()) {
        footprint.constants.push_back({"SPRITE_COUNT", static_cast<int>(footprint.sprites.size()), ""});
    } else if (!engine.code.uses_sprites) {
        footprint.constants.push_back({"COLUMN", host.map_corner().column, "of its top left corner, in the map"});
        footprint.constants.push_back({"ROW", host.map_corner().row, ""});
    }
    if (footprint.handler.entry) {
        footprint.constants.push_back({"LEAD", footprint.handler.lead, "set LYC to the object's y less this"});
    }
}

std::string ExportProgram::init_summary() const {
    const char* unless = footprint.starts_with_lcd_off ? " or if the LCD is on"
                         : works_at_single_speed       ? ""
                                                       : " or at single speed";
    return fmt::format(
        "Starts the object afresh, in view 0, and erases any that had its tiles. Returns 1.\n"
        "It does nothing and returns 0 on a monochrome Game Boy{}.",
        unless);
}

std::optional<int> ExportProgram::first_bank() const {
    const GameOptions& game = job.project().game;
    if (!game.first_bank || toolchain != Toolchain::gbdk) return {};
    return *game.first_bank + (game.small_bank0 && !game.library_bank ? 1 : 0);
}

// With a small bank 0, only lambent_reset starts there. It copies the rest to work RAM.
void ExportProgram::add_library_module() {
    const GameOptions& game = job.project().game;
    const auto joined = [&](Region region) {
        const auto in_region = [&](const auto& section) { return section.region == region; };
        return &join_sections(program, region, sections_from(program, 0, in_region, library.first_carried_section));
    };
    const sm83::Section *code = joined(Region::rom0), *ram = joined(Region::wram);
    modules[0].sections = {code, ram};
    if (!game.small_bank0) return;
    const sm83::RamCode moved = run_from_ram(program, *code, Region::romx);
    const Label reset = library.services[0].label;
    Code home(program, Region::rom0);
    const Label loader = library.services[0].label = home.here();
    std::swap(program[loader], program[reset]);
    home.push(BC);
    home.push(DE);
    home.push(HL);
    home.ldh(A, at_high(library.current_bank));
    home.push(AF);
    home.ld(A, sm83::bank(moved.image_start));
    library.write_map_bank(home);
    home.ld(HL, moved.image_start);
    home.ld(DE, moved.place_start);
    home.ld(BC, moved.image->size);
    write_copy(home);
    home.pop(AF);
    library.write_map_bank(home);
    home.pop(HL);
    home.pop(DE);
    home.pop(BC);
    home.jp(reset);
    modules[0].sections = {&program.sections().back(), ram, moved.place, moved.image};
    if (first_bank()) modules[0].bank = game.library_bank.value_or(*game.first_bank);
}

// The lowest place that no asset that it meets has.
void ExportProgram::place_in_shared_ram(int size) {
    const GameOptions& game = job.project().game;
    const int units = (size + Footprint::ram_unit - 1) / Footprint::ram_unit;
    const auto part_at = [&](int first) {
        return Claim{Claim::Kind::shared_ram, first, first + units * Footprint::ram_unit - 1};
    };
    Claim part = part_at(0);
    while (std::ranges::any_of(game.taken, [&](const Claim& claim) { return claim.collides_with(part); }))
        part = part_at(part.first + Footprint::ram_unit);
    shared_ram = part;
    footprint.ram_units = {part.first / Footprint::ram_unit & 255, part.last / Footprint::ram_unit & 255};
}

// It stands for one of its tiles, so overlays with equal numbers never show together, and an `init` erases the others.
// Tiles are taken from --first-tile upwards, or else from the top downwards.
int ExportProgram::overlay_number() const {
    const TileRun& tiles = footprint.first_tiles;
    const int tile = job.project().game.first_tile ? tiles.first : tiles.first + tiles.count - 1;
    return tile + tile_numbers * (tiles.bank + 2 * engine.code.uses_sprites);
}

void ExportProgram::sort_into_modules(const GameHost& host) {
    const GameOptions& game = job.project().game;
    const sm83::Section& offers = write_offer_entrances(host, symbol);
    std::optional<sm83::RamCode> offers_in_ram;
    if (game.is_far() && offers.size > 0) offers_in_ram = run_from_ram(program, offers, Region::rom0);
    const auto own = [&](auto wanted) { return sections_from(program, library.first_carried_section, wanted); };
    const auto aligned =
        own([](const auto& section) { return section.region == Region::wram && section.alignment > 1; });
    // A game may use an overlay's record while another overlay shows, so what it can name is not shared.
    const auto is_private = [&](const sm83::Section& section) {
        return game.overlay && std::ranges::any_of(section.items, [&](const sm83::Item& item) {
                   return item.kind == sm83::Item::Kind::label && program[item.value.label].is_public;
               });
    };
    const auto loose_ram = [&](bool privately) {
        return own([&](const auto& section) {
            return section.region == Region::wram && section.alignment == 1 && is_private(section) == privately;
        });
    };
    const auto loose = loose_ram(false), unshared = loose_ram(true);
    const auto high = own([](const auto& section) { return section.region == Region::hram; });
    sm83::Module object{symbol,
                        fmt::format("{}, from {}. Written by lambent export.", symbol,
                                    to_comment(job.project().inputs[0].filename().string())),
                        {&join_sections(program, Region::wram, loose), &join_sections(program, Region::wram, aligned),
                         &join_sections(program, Region::hram, high)}};
    const int shareable = object.sections[0]->size + (aligned.empty() ? 0 : 255 + object.sections[1]->size);
    if (game.overlay) {
        shared_ram = {Claim::Kind::overlay_ram, 1, shareable, overlay_number()};
        object.shared_ram = overlay_block_name(shared_ram->address);
        object.own_ram = object.sections.emplace_back(&join_sections(program, Region::wram, unshared));
    } else if (!game.shared_ram.empty()) {
        place_in_shared_ram(shareable);
        object.shared_ram = game.shared_ram + "_ram";
        object.shared_offset = shared_ram->first;
    }

    init = write_init(host, engine.code, offers_in_ram);
    program[init].is_public = game.is_far();
    const auto in_rom = own([&](const auto& section) { return section.region <= Region::romx && &section != &offers; });
    if (!game.is_far()) {
        object.sections.push_back(
            &join_sections(program, Region::rom0, {&write_entrances(host, symbol, init, init_summary()), &offers}));
    }
    modules.push_back(object);
    for (const sm83::Section* bank : pack_into_banks(program, in_rom, first_bank() ? sm83::bank_guard_size : 0))
        modules.push_back({fmt::format("{}_bank{}", symbol, bank_count() + 1), object.heading, {bank}});
}

std::vector<RamName> ExportProgram::ram_names() const {
    std::vector<RamName> names;
    int offset = modules[1].shared_offset;
    for (const sm83::Item& item : modules[1].sections[0]->items) {
        if (item.kind == sm83::Item::Kind::label && program[item.value.label].is_public)
            names.emplace_back(offset, program[item.value.label].name);
        offset += item.size();
    }
    return names;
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
    const int most = single ? VblankCost::most_lines_at_single_speed
                            : job.project().game.vblank_lines.value_or(VblankCost::most_lines);
    if (lines <= most) return;
    throw Error(fmt::format("showing it takes {} lines of VBlank, and a game can count on {}", lines, most),
                "make it smaller with --size, or give it fewer --palettes; a still picture can be --layer map");
}

void ExportProgram::check_sizes() const {
    const int banks = bank_count(), first = first_bank().value_or(1);
    if (first + banks - 1 > last_game_bank) {
        throw Error(fmt::format("it needs {} ROM banks, and there are {} from bank {} on", banks,
                                last_game_bank - first + 1, first),
                    "use fewer or smaller views, or --engine palette, which takes the least room");
    }
}

}  // namespace lambent::gbc
