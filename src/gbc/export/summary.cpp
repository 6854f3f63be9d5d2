#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "gbc/export/export.h"

namespace lambent::gbc {
namespace {

bool is_cells(const Claim& claim) {
    return claim.kind == Claim::Kind::cells || claim.kind == Claim::Kind::backdrop_cells;
}

std::string text_of(const Claim& claim) {
    return claim.first == claim.last ? fmt::format("{} {} only", claim.what(), claim.first)
                                     : fmt::format("{} {} to {}", claim.what(), claim.first, claim.last);
}

// Without the cells, which are many, and with runs that touch as one.
std::vector<Claim> main_claims(const ExportProgram& exported) {
    std::vector<Claim> claims;
    for (const Claim& claim : exported.footprint.claims) {
        if (is_cells(claim)) continue;
        if (!claims.empty() && claims.back().is_of_same_thing(claim) && claims.back().last + 1 == claim.first) {
            claims.back().last = claim.last;
        } else {
            claims.push_back(claim);
        }
    }
    return claims;
}

void report_cycles(const ExportProgram& exported, Report& report) {
    const EngineCode& engine = exported.engine.code;
    const int worst = exported.library_cycles.total(engine.draw.cycles + engine.present.cycles);
    report.say("cycles", fmt::format("{} a picture at worst, {:.0f}% of a frame", worst, 100.0 * worst / frame_cycles));
    report.record("worst_cycles", worst);
    const int handler = exported.footprint.handler.lines * line_cycles;
    report.record("frame_share", static_cast<double>(worst + handler) / frame_cycles);
    report.record("pictures_per_second", refresh_rate / HostCycles{handler}.frames(worst));
    report.record("mean_cycles", exported.library_cycles.total(engine.mean_draw_cycles + engine.present.cycles));
    if (const int lines = exported.footprint.handler.lines) {
        report.say("handler", fmt::format("{} lines of every frame, with interrupts off", lines));
        report.record("handler_cycles", handler);
    }
}

}  // namespace

std::vector<Claim> claims_of(const ExportProgram& exported) {
    const GameOptions& game = exported.job.project().game;
    std::vector<Claim> claims = game.overlay ? std::vector<Claim>{} : exported.footprint.claims;
    const bool is_gbdk = exported.toolchain == Toolchain::gbdk;
    if (exported.shared_ram && (is_gbdk || !game.overlay)) claims.push_back(*exported.shared_ram);
    if (!is_gbdk) return claims;
    if (game.overlay) claims.push_back({Claim::Kind::work_ram, 1, exported.modules[1].own_ram->size});
    if (!exported.shared_ram) claims.push_back({Claim::Kind::work_ram, 1, exported.size_of(Region::wram)});
    if (game.first_bank) {
        claims.push_back(
            {Claim::Kind::rom_banks, *game.first_bank, *exported.first_bank() + exported.bank_count() - 1});
    }
    return claims;
}

void report_export(const ExportProgram& exported, Report& report) {
    const EngineCode& engine = exported.engine.code;
    exported.job.report_choice(engine, report);
    for (const Claim& claim : main_claims(exported)) report.say("takes", text_of(claim));
    int vram = 0;
    for (const Claim& claim : exported.footprint.claims) {
        const int each = claim.kind == Claim::Kind::tiles ? block_size : is_cells(claim) ? 2 : 0;
        vram += each * claim.count();
    }
    report.record("vram_bytes", vram);

    const int banks = exported.bank_count();
    const int home = exported.size_of(Region::rom0), shared = exported.size_of(Region::rom0, 0) - home;
    report.say("ROM", fmt::format("{} bytes in {} bank{}; in bank 0, {} of its own and {} shared",
                                  exported.size_of(Region::romx), banks, banks == 1 ? "" : "s", home, shared));
    report.record("rom_bytes", exported.size_of(Region::romx));
    report.record("rom_banks", banks);
    report.record("bank0_bytes", home + shared);
    const int ram = exported.size_of(Region::wram), high_ram = exported.size_of(Region::hram);
    report.say("RAM", fmt::format("{} bytes, and {} of high RAM", ram, high_ram));
    report.record("ram_bytes", ram);
    report.record("high_ram_bytes", high_ram);

    engine.whole_map ? engine.whole_map->report_speed(report) : report_cycles(exported, report);
    report.say("VBlank", fmt::format("{} lines at double speed; {}", exported.vblank.lines(),
                                     exported.works_at_single_speed
                                         ? fmt::format("{} at single", exported.vblank.lines_at_single_speed())
                                         : "the game must use double speed"));
    report.record("vblank_lines", exported.vblank.lines());
    report.record("single_speed", exported.works_at_single_speed ? 1 : 0);
    report.append(exported.engine.report);
}

std::string describe_export(const ExportProgram& exported) {
    const GameOptions& game = exported.job.project().game;
    std::string text =
        fmt::format("{}\nThe {} engine. It takes:\n", exported.modules[1].heading, name_of(exported.job.engine()));
    for (const Claim& claim : main_claims(exported)) text += "  " + text_of(claim) + '\n';
    if (!exported.engine.code.uses_sprites)
        text += fmt::format("  cells of map ${:X}, with ${} addressing\n", game.map, game.low_tiles ? 8000 : 8800);
    if (const int size = exported.size_of(Region::hram); size > 0) {
        text += exported.toolchain == Toolchain::gbdk ? fmt::format("  high RAM from ${:X} up\n", 0xFFFF - size)
                                                      : fmt::format("  {} bytes of high RAM\n", size);
    }
    return text + fmt::format("  {} bytes of stack for interrupts, at most\n", game.interrupt_stack);
}

std::string constant_name(const ExportProgram& exported, const std::string& name) {
    std::string text = exported.symbol + '_' + name;
    std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::toupper(letter); });
    return text;
}

}  // namespace lambent::gbc
