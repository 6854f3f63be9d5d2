#pragma once

#include "gbc_support/built.h"
#include "verify/gbc/game_boy.h"

struct SM83Core;

namespace lambent::test {

// What the player has asked for, read from `viewer_pose` in any emulator.
gbc::Pose pose_in(const auto& console, int address) {
    const auto byte = [&](int i) { return console.peek(address + i); };
    return {byte(2), {byte(0), byte(1)}, byte(3), {byte(4) | byte(5) << 8, byte(6) | byte(7) << 8}};
}

int peek(const GameBoy& console, int address);
void poke(GameBoy& console, int address, int byte);

// Before it runs: 1 is what a Game Boy Advance leaves there.
void set_register_b(GameBoy& console, int byte);

// A ROM in mGBA, switched on with random RAM, and watched for what real hardware would not forgive.
// There can be only one at a time.
class Debugger {
public:
    explicit Debugger(const gbc::Rom& rom, unsigned ram_seed = 1);  // 0 leaves RAM clear, as the boot ROM leaves VRAM
    ~Debugger();

    int address_of(const std::string& symbol) const { return symbols_.at(symbol); }
    bool has(const std::string& symbol) const { return symbols_.contains(symbol); }
    int peek(int address) const { return test::peek(console_, address); }
    void poke(int address, int byte) { test::poke(console_, address, byte); }

    void run(int frames, int buttons = 0) { console_.run(frames, buttons); }
    Screenshot screen() const { return console_.screen(); }
    gbc::Pose pose() const { return pose_in(*this, address_of("viewer_pose")); }
    // Moves the controls there, for a subject with this many views in one row, and waits for the picture.
    Screenshot show(const gbc::Pose& pose, int views, int frames = 20);

    // The state after an instruction, or after the processor has taken an interrupt.
    struct Step {
        int cycles;  // of the processor
        int pc, sp;
        bool idle;  // it was in `halt`
        bool interrupts_on, in_vblank, interrupt_due;
        int rom_bank;
    };
    void trace(int frames, int buttons, const std::function<void(const Step&)>& see);
    // Both banks of VRAM, then the background's palettes and the sprites'.
    Bytes video_memory() const;

    struct Timing {
        double busy_cycles = 0;              // in each frame; `halt` is idle and DMA is work
        int pictures = 0;                    // calls of lambent_draw
        int flips = 0;                       // between the two pictures in VRAM
        int longest_without_interrupts = 0;  // outside VBlank
    };
    Timing time(int frames, int buttons);

    // Writes to VRAM or a palette in mode 3 or to OAM outside blanking, and switching the LCD off outside VBlank.
    int lost_writes() const { return lost_writes_; }

private:
    static void watch_store(SM83Core* cpu, std::uint16_t address, std::int8_t byte);

    GameBoy console_;
    std::map<std::string, int> symbols_;
    void (*store_)(SM83Core*, std::uint16_t, std::int8_t);
    int lost_writes_ = 0;
};

}  // namespace lambent::test
