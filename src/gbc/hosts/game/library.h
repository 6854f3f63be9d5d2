#pragma once

#include <functional>
#include <string>
#include <vector>

#include "gbc/hosts/game/grading.h"
#include "gbc/hosts/light_controls.h"

namespace lambent::gbc {

// Where things are in an object's record, in work RAM. A far pointer is a bank and an address; bank 0 means this one.
namespace record {
constexpr int next = 0;  // the objects form a ring
constexpr int state = 2;
constexpr int has_own_light = 3;  // so the game's direction is not for it
constexpr int wanted = 4;         // azimuth, zenith, view
constexpr int drawn = 7;          // the same
constexpr int fade_mask = 10;     // all ones if it must be drawn again for a fade
constexpr int changes = 11;       // of the light, and perhaps of the fade, when it was last drawn
constexpr int draw = 12;          // a far pointer, then the stack that it starts on
constexpr int views = 17;
constexpr int lines = 18;  // of VBlank that `present` takes
constexpr int present = 19;
constexpr int make_way = 22;  // see replacing.h
constexpr int x = 25;
constexpr int y = 27;
constexpr int size = 29;

constexpr int far_pointer_size = 3;

// Its states. A ready picture waits for VBlank.
constexpr int idle = 0, ready = 1, stopped = 2;
}  // namespace record

// A routine that games call.
struct Service {
    Label label;
    std::string prototype;  // in C
    std::string summary;
};

// The part of bank 0 that all of a game's objects share. It takes them in turn, as coroutines that pause when the
// game's budget is spent, and it alone switches ROM banks.
struct Library {
    // The game's byte of high RAM that holds the mapped bank has the first name. The second, if it is not empty, is of
    // its byte that is 1 on a Game Boy Advance.
    Library(Program& program, std::string current_bank_name, std::string advance_name);

    // The most cycles that a step takes, and the share of them that an object may plan on. Shorter steps would fit a
    // game's spare time more closely, and spend more of it on counting them.
    static constexpr int step_cycles = 5000;
    static constexpr int object_step_cycles = 4400;
    // In a burst.
    static constexpr int longest_without_interrupts = 1400;

    Code start_service(Program& program, const std::string& name, std::string prototype, const std::string& summary,
                       const std::string& registers);
    void add_service(Code& code, const std::string& name, std::string prototype, const std::string& summary,
                     const std::string& registers);
    // Counts a step of `draw`, and pauses if it was the last. Changes only A and the flags.
    void write_pause(Code& code) const;
    // Maps bank A.
    void write_map_bank(Code& code) const;
    // Runs `body` with HL on each object, from the one that `first` points to. Returns at once if there is none.
    void write_each_object(Code& code, Label first, const std::function<void()>& body) const;

    std::vector<Service> services;

    // Sections and labels from these on are not in bank 0. Each object carries a copy of those that it needs.
    std::size_t first_carried_section = 0;
    std::uint32_t first_carried_label = 0;

    Label current_bank, is_advance;
    LightControls controls;
    Grading grading;
    Label light_height, light_radius;
    Label light_place;       // its x and y
    Label handler;           // a far pointer for lambent_hblank, in bank 0 if there is none
    Label newcomer;          // what the object that is starting needs: see replacing.h
    Label carried;           // far pointers to aim_objects and sprite_light, from the last object that started
    Label count;             // of the objects in the ring
    Label turn;              // points to the one that is being drawn, or was asked last
    Label first_to_present;  // points to another
    Label paused_bank;       // 0 unless a picture is half drawn
    Label steps;             // left in the budget
    Label saved_vram_bank;   // the game's

    Routine far_jump;      // to HL in bank E
    Routine jump_through;  // the far pointer at HL. These two keep B and C.
    Routine call_through;  // calls it with BC and DE, maps the caller's bank again, and passes on A, BC and DE
    Label leave;           // the end of that, with the caller's bank on the stack
    Routine copy;          // BC bytes from HL in bank A to DE
    Label pause;           // called from `draw`; changes only A
    Label done;            // jumped to at the end of `draw`
    Routine stop;

    // These three are carried.
    Routine aim_objects, sprite_light;
    // With interrupts off and the DMA aimed, copies C + 1 blocks to VRAM bank A if HBlank is next or the LCD is idle.
    // Turns interrupts on, and sets carry if it did not copy.
    Routine burst;
    static constexpr int burst_blocks = 4;
    int burst_lead_cycles = 0;
    int burst_tail_cycles = 0;

    // The most that lambent_work and lambent_present add to one object's picture.
    int work_cycles = 0;
    int present_cycles = 0;
};

}  // namespace lambent::gbc
