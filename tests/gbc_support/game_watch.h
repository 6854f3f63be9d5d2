#pragma once

#include "gbc_support/debugger.h"
#include "gbc_support/exported.h"

namespace lambent::test {

// Runs a game, and checks what its exports promise: that each of their routines returns with the game's banks, and that
// they write only the video memory that they claim.
class GameWatch {
public:
    // The exports must outlive this.
    GameWatch(const gbc::Rom& rom, std::vector<const Exported*> exports, unsigned ram_seed = 1);

    Debugger console;

    void run(int frames, int buttons = 0);
    int word(const std::string& symbol, int offset = 0) const;
    // The pose that an object last began to draw.
    gbc::Pose drawn_pose(const std::string& name) const;

    // Empty if every promise was kept.
    std::string broken_promises() const;

    // Cycles are the processor's, without those of interrupts.
    struct Calls {
        std::int64_t count = 0, cycles = 0;
        int longest = 0;
    };
    std::map<std::string, Calls> calls;  // by routine
    std::int64_t cycles = 0;             // all of them
    int longest_without_interrupts = 0;  // within lambent_work

private:
    using Banks = std::array<int, 6>;
    struct Entered {
        const std::string* routine;  // none, for an interrupt
        int return_address, sp;
        Banks banks;
        int cycles = 0;
    };

    void see(const Debugger::Step& step);
    Banks banks(const Debugger::Step& step) const;

    std::vector<const Exported*> exports_;
    std::vector<const std::string*> routines_;  // by address in bank 0
    std::vector<Entered> entered_;
    Bytes video_at_reset_;
    int current_bank_;
    int without_interrupts_ = 0;
    std::string faults_;
};

// tests/gbc_support/console/probe.c, with an export called `thing`.
class Probe : public GameWatch {
public:
    struct Setup {
        int steps = 255;
        bool single_speed = false;
        bool quiet = false;  // no timer and no sprites
    };
    Probe(const Exported& thing, const Setup& setup) : Probe(build(thing), thing, setup) {}
    Probe(const gbc::Rom& rom, const Exported& thing, const Setup& setup);
    static gbc::Rom build(const Exported& thing);

    enum class Field {
        steps,
        view,
        azimuth,
        zenith,
        lcdc,
        single_speed,
        quiet,
        restart,
        stop,
        has_torch,
        height,
        torch,
        timer = torch + 4,
        command,
        argument
    };
    enum class Command { light_color = 1, ambient, brightness, fade, own_palette, use_buffer };
    // The game calls that routine in its next frame.
    void tell(Command command, int argument);
    void set(Field field, int byte, int offset = 0);
    void ask(const gbc::Pose& pose);
    // The screen as it would be with the object in this pose.
    Screenshot expected(const gbc::Pose& pose) const;

private:
    const Exported* thing_;
};

}  // namespace lambent::test
