#include "gbc_support/debugger.h"

// The other headers' structs depend on this one.
#include <mgba/flags.h>
//
#include <mgba/core/core.h>
#include <mgba/internal/gb/gb.h>
#include <mgba/internal/sm83/sm83.h>

#include <algorithm>
#include <random>
#include <sstream>

namespace lambent::test {
namespace {

// mGBA's hooks carry no pointer of ours.
Debugger* watching = nullptr;

GB& machine_of(const GameBoy& console) { return *static_cast<GB*>(console.core().board); }

}  // namespace

Debugger::Debugger(const gbc::Rom& rom, unsigned ram_seed) : console_(rom.bytes) {
    std::istringstream lines(rom.symbols);
    for (std::string place, name; lines >> place >> name;)
        symbols_[name] = std::stoi(place.substr(place.find(':') + 1), nullptr, 16);

    GB& gb = machine_of(console_);
    std::mt19937 random(ram_seed);
    const auto scramble = [&](void* memory, std::size_t size) {
        if (ram_seed) std::generate_n(static_cast<std::uint8_t*>(memory), size, std::ref(random));
    };
    scramble(gb.memory.wram, GB_SIZE_WORKING_RAM);
    scramble(gb.memory.hram, GB_SIZE_HRAM);
    scramble(gb.video.vram, GB_SIZE_VRAM);
    scramble(gb.video.oam.raw, GB_SIZE_OAM);

    watching = this;
    store_ = std::exchange(gb.cpu->memory.store8, watch_store);
}

Debugger::~Debugger() { watching = nullptr; }

// DMA comes this way too.
void Debugger::watch_store(SM83Core* cpu, std::uint16_t address, std::int8_t byte) {
    const GB& gb = machine_of(watching->console_);
    if (gb.memory.io[gbc::reg::LCDC & 255] & gbc::lcdc::on) {
        const bool drawn_from =
            (address >= 0x8000 && address < 0xA000) || address == gbc::reg::BCPD || address == gbc::reg::OCPD;
        const bool in_oam = address >= 0xFE00 && address < 0xFEA0;
        const bool switches_off = address == gbc::reg::LCDC && byte >= 0;
        watching->lost_writes_ += (drawn_from && gb.video.mode == 3) || (in_oam && gb.video.mode >= 2) ||
                                  (switches_off && gb.video.mode != 1);
    }
    watching->store_(cpu, address, byte);
}

int peek(const GameBoy& console, int address) {
    return static_cast<int>(console.core().busRead8(&console.core(), address));
}

void poke(GameBoy& console, int address, int byte) { console.core().busWrite8(&console.core(), address, byte); }

void set_register_b(GameBoy& console, int byte) { machine_of(console).cpu->b = static_cast<std::uint8_t>(byte); }

Screenshot Debugger::show(const gbc::Pose& pose, int views, int frames) {
    poke(address_of("viewer_turn") + 2, (pose.view * 256 + views - 1) / views);
    poke(address_of("viewer_orbit") + 2, pose.light.azimuth);
    poke(address_of("viewer_raise") + 2, pose.light.zenith);
    poke(address_of("viewer_pose") + 3, pose.preset);
    run(frames);
    return screen();
}

void Debugger::trace(int frames, int buttons, const std::function<void(const Step&)>& see) {
    constexpr int halt = 0x76, start_dma = 0x55E0;
    mCore& core = console_.core();
    const GB& gb = machine_of(console_);
    core.setKeys(&core, buttons);
    const auto now = [&] {
        return static_cast<std::uint32_t>(core.timing->masterCycles + *core.timing->relativeCycles);
    };
    for (const auto last = core.frameCounter(&core) + frames; core.frameCounter(&core) < last;) {
        const bool idle = gb.cpu->halted || core.rawRead8(&core, gb.cpu->pc, -1) == halt;
        const std::uint32_t before = now();
        core.step(&core);
        Step step{static_cast<int>(now() - before) / (gb.doubleSpeed ? 1 : 2),
                  gb.cpu->pc,
                  gb.cpu->sp,
                  idle,
                  gb.memory.ime,
                  gb.video.mode == 1,
                  gb.cpu->irqPending,
                  gb.memory.currentBank};
        // The step that ends a halt also runs the next instruction, and a copy that this starts is work.
        if (idle && core.rawRead16(&core, gb.cpu->pc - 2, -1) == start_dma) {
            Step asleep = step;
            step.cycles = (gb.cpu->a + 1) * gbc::block_cycles;
            step.idle = false;
            asleep.cycles -= step.cycles;
            see(asleep);
        }
        see(step);
    }
}

Bytes Debugger::video_memory() const {
    const GBVideo& video = machine_of(console_).video;
    Bytes bytes(video.vram, video.vram + GB_SIZE_VRAM);
    for (const std::uint16_t color : video.palette)
        bytes.insert(bytes.end(), {std::uint8_t(color), std::uint8_t(color >> 8)});
    return bytes;
}

Debugger::Timing Debugger::time(int frames, int buttons) {
    const std::uint8_t& lcdc = machine_of(console_).memory.io[gbc::reg::LCDC & 255];
    const int draw = address_of("lambent_draw");
    Timing timing;
    int without_interrupts = 0, last_lcdc = lcdc;
    trace(frames, buttons, [&](const Step& step) {
        timing.flips += ((std::exchange(last_lcdc, lcdc) ^ lcdc) & gbc::lcdc::second_map) != 0;
        timing.busy_cycles += step.idle ? 0 : static_cast<double>(step.cycles) / frames;
        timing.pictures += step.pc == draw && !step.interrupt_due;
        without_interrupts = step.interrupts_on || step.in_vblank ? 0 : without_interrupts + step.cycles;
        timing.longest_without_interrupts = std::max(timing.longest_without_interrupts, without_interrupts);
    });
    return timing;
}

}  // namespace lambent::test
