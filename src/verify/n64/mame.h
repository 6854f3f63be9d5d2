// Runs a Nintendo 64 ROM in MAME, without a window.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/artifacts.h"
#include "base/color.h"
#include "system/buttons.h"

namespace lambent::n64 {

enum class Television { pal, ntsc, mpal };

// What to do while the ROM runs, in order.
class Script {
public:
    // Holds the controller so for a number of video fields.
    Script& wait(int fields, console::Pad pad = {});
    // Waits until the word at `address` has grown by `count`, but no longer than `most_fields`.
    Script& wait_for_count(std::uint32_t address, int count, int most_fields = 120);
    Script& take_picture();
    // Addresses and sizes are multiples of 4.
    Script& read(std::uint32_t address, std::uint32_t size);
    Script& write(std::uint32_t address, const Bytes& bytes);

    const std::string& lua() const { return lua_; }
    int most_fields() const { return most_fields_; }

private:
    std::string lua_;
    int most_fields_ = 0;
};

struct Recording {
    std::vector<Picture> pictures;
    std::vector<Bytes> reads;
};

// Throws an Error that says how to install MAME if it is missing.
Recording run_in_mame(const Bytes& rom, const Script& script, Television television = Television::ntsc);

}  // namespace lambent::n64
