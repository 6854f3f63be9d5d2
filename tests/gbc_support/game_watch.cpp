#include "gbc_support/game_watch.h"

#include <fmt/format.h>

namespace lambent::test {
namespace {

constexpr int vram_bank_size = 0x2000;

// Marks the bytes of Debugger::video_memory that a claim covers.
void mark(const Claim& claim, std::vector<char>& claimed) {
    const auto mark_each = [&](int start, int size) {
        std::fill(&claimed[start + claim.first * size], &claimed[start] + (claim.last + 1) * size, 1);
    };
    if (claim.kind == Claim::Kind::tiles) {
        mark_each(claim.bank * vram_bank_size + (claim.address == 0x9000 ? 0x1000 : 0), 16);
    } else if (claim.kind == Claim::Kind::cells || claim.kind == Claim::Kind::backdrop_cells) {
        for (const int bank : {0, 1}) mark_each(bank * vram_bank_size + claim.address - 0x8000, 1);
    } else {
        mark_each(2 * vram_bank_size + (claim.kind == Claim::Kind::sprite_palettes ? 64 : 0), 8);
    }
}

}  // namespace

GameWatch::GameWatch(const gbc::Rom& rom, std::vector<const Exported*> exports, unsigned ram_seed)
    : console(rom, ram_seed),
      exports_(std::move(exports)),
      routines_(sm83::bank_size),
      current_bank_(console.address_of(console.has("_current_bank") ? "_current_bank" : "lambent_current_bank")) {
    for (const Exported* thing : exports_) {
        const gbc::ExportProgram& exported = thing->exported;
        for (const auto& services : {exported.library.services, exported.footprint.services}) {
            for (const gbc::Service& service : services) {
                const std::string& name = exported.program[service.label].name;
                routines_.at(console.address_of(name)) = &name;
            }
        }
    }
}

GameWatch::Banks GameWatch::banks(const Debugger::Step& step) const {
    using namespace gbc::reg;
    return {step.rom_bank,      console.peek(current_bank_), console.peek(VBK),
            console.peek(SVBK), console.peek(BCPS),          console.peek(OCPS)};
}

void GameWatch::see(const Debugger::Step& step) {
    cycles += step.cycles;
    if (!entered_.empty()) {
        Entered& inner = entered_.back();
        inner.cycles += step.cycles;
        const bool working = inner.routine && *inner.routine == "lambent_work";
        without_interrupts_ = working && !step.interrupts_on && (console.peek(gbc::reg::LCDC) & gbc::lcdc::on)
                                  ? without_interrupts_ + step.cycles
                                  : 0;
        longest_without_interrupts = std::max(longest_without_interrupts, without_interrupts_);
    }
    // C's last call in a function is a jump, so two may return at once.
    while (!entered_.empty() && step.pc == entered_.back().return_address && step.sp == entered_.back().sp + 2) {
        const Entered& left = entered_.back();
        if (left.routine) {
            // An interrupt may come after the game has recorded a ROM bank, and before it has mapped it.
            Banks as_recorded = left.banks;
            as_recorded[0] = as_recorded[1];
            if (banks(step) != left.banks && banks(step) != as_recorded)
                faults_ = *left.routine + " changed a bank or a palette index. ";
            Calls& tally = calls[*left.routine];
            tally = {tally.count + 1, tally.cycles + left.cycles, std::max(tally.longest, left.cycles)};
        }
        entered_.pop_back();
    }
    const bool interrupted = step.pc == 0x40 || step.pc == 0x48 || step.pc == 0x50;
    const std::string* routine = step.pc < sm83::bank_size && !step.interrupt_due ? routines_[step.pc] : nullptr;
    if (!interrupted && !routine) return;
    if (routine && *routine == "lambent_reset") video_at_reset_ = console.video_memory();
    const int return_address = console.peek(step.sp) | console.peek(step.sp + 1) << 8;
    entered_.push_back({routine, return_address, step.sp, banks(step), sm83::call_cycles});
}

void GameWatch::run(int frames, int buttons) {
    console.trace(frames, buttons, [this](const Debugger::Step& step) { see(step); });
}

int GameWatch::word(const std::string& symbol, int offset) const {
    const int address = console.address_of(symbol) + offset;
    return console.peek(address) | console.peek(address + 1) << 8;
}

gbc::Pose GameWatch::drawn_pose(const std::string& name) const {
    const int drawn = console.address_of(name + "_object") + gbc::record::drawn;
    return {console.peek(drawn + 2), {console.peek(drawn), console.peek(drawn + 1)}};
}

std::string GameWatch::broken_promises() const {
    const Bytes video = console.video_memory();
    if (video_at_reset_.empty()) return "The game never started.";
    std::vector<char> claimed(video.size());
    for (const Exported* thing : exports_) {
        for (const Claim& claim : thing->exported.footprint.claims) mark(claim, claimed);
    }
    for (std::size_t i = 0; i < video.size(); ++i) {
        if (video[i] != video_at_reset_[i] && !claimed[i]) return fmt::format("Video byte ${:X} is the game's.", i);
    }
    return faults_ + (console.lost_writes() ? fmt::format("{} writes were lost.", console.lost_writes()) : "");
}

gbc::Rom Probe::build(const Exported& thing) {
    return build_with_sdcc(source_path("tests/gbc_support/console/probe.c"), thing.files());
}

Probe::Probe(const gbc::Rom& rom, const Exported& thing, const Setup& setup)
    : GameWatch(rom, {&thing}), thing_(&thing) {
    using namespace gbc::lcdc;
    const GameOptions& game = thing.exported.job.project().game;
    run(2);
    // Without the background's bit, sprites cover it whatever its random attributes say.
    set(Field::lcdc, on | sprites | (game.low_tiles ? low_tiles : 0) | (game.map == gbc::first_map ? 0 : second_map));
    set(Field::single_speed, setup.single_speed);
    set(Field::quiet, setup.quiet);
    set(Field::steps, setup.steps);
}

void Probe::set(Field field, int byte, int offset) {
    console.poke(console.address_of("asked") + static_cast<int>(field) + offset, byte & 255);
}

void Probe::tell(Command command, int argument) {
    for (int byte = 0; byte < 4; ++byte) set(Field::argument, argument >> 8 * byte, byte);
    set(Field::command, static_cast<int>(command));
}

void Probe::ask(const gbc::Pose& pose) {
    set(Field::view, pose.view);
    set(Field::azimuth, pose.light.azimuth);
    set(Field::zenith, pose.light.zenith);
}

Screenshot Probe::expected(const gbc::Pose& pose) const {
    const gbc::ExportProgram& exported = thing_->exported;
    const auto at = exported.job.project().game.at;
    const glm::ivec2 centred(exported.job.placement().left(), exported.job.placement().top());
    Screenshot screen = console.screen();
    thing_->paint(pose, exported.engine.code.uses_sprites ? glm::ivec2(0) : at ? 8 * *at : centred, screen);
    return screen;
}

}  // namespace lambent::test
