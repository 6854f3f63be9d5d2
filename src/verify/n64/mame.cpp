#include "verify/n64/mame.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <cstdlib>
#include <span>

#include "base/error.h"
#include "process/process.h"

namespace lambent::embedded {
std::span<const std::uint8_t> mame_boot_rom();
}

namespace lambent::n64 {
namespace {

// Each record in the file is a kind, a width, a size and that many bytes; numbers are 32 bits, lowest byte first.
constexpr std::string_view lua_library = R"(
local machine = manager.machine
local memory = machine.devices[":maincpu"].spaces["program"]
local ports = machine.ioport.ports
local records = assert(io.open("records", "wb"))

local function record(kind, width, bytes) records:write(string.pack("<I4I4s4", kind, width, bytes)) end

-- When told to resample, MAME blurs the picture and shifts it by half a pixel. This shows the pixels as they were drawn.
local function next_field()
  local video_control = 0x04400000
  local control = memory:read_u32(video_control)
  if control & 3 ~= 0 and control & 0x300 ~= 0x300 then memory:write_u32(video_control, control | 0x300) end
  coroutine.yield()
end

local function tilt(port, amount)
  for _, field in pairs(ports[port].fields) do field:set_value(128 + amount) end
end

local function wait(fields, buttons, x, y)
  for _, field in pairs(ports[":P1"].fields) do field:set_value(buttons & field.mask ~= 0 and 1 or 0) end
  tilt(":P1_ANALOG_X", x)
  tilt(":P1_ANALOG_Y", y)
  for _ = 1, fields do next_field() end
end

local function wait_for_count(address, count, most_fields)
  local goal = memory:read_u32(address) + count
  for _ = 1, most_fields do
    if memory:read_u32(address) >= goal then return end
    next_field()
  end
end

local function take_picture()
  local pixels, width = machine.screens[":screen"]:pixels()
  record(0, width, pixels)
end

local function read(address, size)
  local words = {}
  for i = 1, size // 4 do words[i] = string.pack(">I4", memory:read_u32(address + 4 * i - 4)) end
  record(1, 0, table.concat(words))
end

local function write(address, bytes)
  for i, byte in ipairs(bytes) do memory:write_u8(address + i - 1, byte) end
end

local function play(steps)
  emu.register_frame_done(coroutine.wrap(function()
    local finished, problem = pcall(steps)
    if not finished then print(problem) end
    records:close()
    os.exit(finished) -- machine:exit() often crashes in MAME 0.251
  end))
end
)";

std::uint32_t bus_address(std::uint32_t address) { return address & 0x1FFFFFFF; }

// MAME wants a boot ROM and the two halves of the RDP's reciprocal table. It warns about their checksums.
void write_firmware(const ScratchFolder& folder, Television television) {
    Bytes boot_rom(embedded::mame_boot_rom().begin(), embedded::mame_boot_rom().end());
    boot_rom[0x703] = static_cast<std::uint8_t>(television);
    folder.write("n64/pifdata.bin", boot_rom);

    const auto reciprocal = [](int index) { return std::lround((1 << 20) / (64.0 + index)); };
    Bytes points, slopes;
    for (int i = 0; i < 64; ++i) {
        for (const int shift : {8, 0}) {
            points.push_back(static_cast<std::uint8_t>(reciprocal(i) >> shift));
            slopes.push_back(static_cast<std::uint8_t>((reciprocal(i) - reciprocal(i + 1)) >> shift));
        }
    }
    folder.write("n64/normpnt.rom", points);
    folder.write("n64/normslp.rom", slopes);
}

std::filesystem::path find_mame() {
    const char* chosen = std::getenv("LAMBENT_MAME");
    const std::string name = chosen && *chosen ? chosen : "mame";
    if (const auto found = find_program(name, "/usr/games")) return absolute(*found);
    throw Error(fmt::format("a Nintendo 64 preview needs MAME, and the program '{}' was not found", name),
                "install it with: sudo apt-get install mame; or set LAMBENT_MAME to its path");
}

Recording parse_records(const Bytes& file) {
    Recording recording;
    for (std::size_t at = 0; at + 12 <= file.size();) {
        const auto number = [&] {
            at += 4;
            return file[at - 4] | file[at - 3] << 8 | file[at - 2] << 16 | file[at - 1] << 24;
        };
        const int kind = number(), width = number(), size = number();
        if (at + size > file.size()) throw Error("MAME stopped before the end of its script");
        const std::span bytes = std::span(file).subspan(at, size);
        at += size;
        if (kind == 1) {
            recording.reads.emplace_back(bytes.begin(), bytes.end());
            continue;
        }
        Picture& picture = recording.pictures.emplace_back(width, size / 4 / width);
        for (std::size_t i = 0; i < picture.cells.size(); ++i) {
            picture.cells[i] = {bytes[4 * i + 2], bytes[4 * i + 1], bytes[4 * i]};
        }
    }
    return recording;
}

}  // namespace

Script& Script::wait(int fields, console::Pad pad) {
    lua_ += fmt::format("wait({}, {}, {}, {})\n", fields, pad.buttons, int{pad.stick_x}, int{pad.stick_y});
    most_fields_ += fields;
    return *this;
}

Script& Script::wait_for_count(std::uint32_t address, int count, int most_fields) {
    lua_ += fmt::format("wait_for_count({}, {}, {})\n", bus_address(address), count, most_fields);
    most_fields_ += most_fields;
    return *this;
}

Script& Script::take_picture() {
    lua_ += "take_picture()\n";
    return *this;
}

Script& Script::read(std::uint32_t address, std::uint32_t size) {
    lua_ += fmt::format("read({}, {})\n", bus_address(address), size);
    return *this;
}

Script& Script::write(std::uint32_t address, const Bytes& bytes) {
    lua_ += fmt::format("write({}, {{{}}})\n", bus_address(address), fmt::join(bytes, ","));
    return *this;
}

Recording run_in_mame(const Bytes& rom, const Script& script, Television television) {
    const std::filesystem::path mame = find_mame();
    const ScratchFolder folder;
    write_firmware(folder, television);
    folder.write("game.z64", rom);
    folder.write("script.lua", to_bytes(fmt::format("{}play(function()\n{}end)\n", lua_library, script.lua())));
    // The time limit only stops a run whose script has failed to.
    folder.run(mame,
               {"n64", "-noreadconfig", "-rompath", ".", "-cart", "game.z64", "-video", "none", "-sound", "none",
                "-nothrottle", "-skip_gameinfo", "-seconds_to_run", std::to_string(script.most_fields() / 20 + 10),
                "-autoboot_delay", "0", "-autoboot_script", "script.lua"},
               {"HOME=.", "SDL_VIDEODRIVER=dummy"});
    return parse_records(folder.read("records"));
}

}  // namespace lambent::n64
