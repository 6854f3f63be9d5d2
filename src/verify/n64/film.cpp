#include "verify/n64/film.h"

#include <bit>

#include "base/error.h"
#include "verify/n64/mame.h"
#include "viewer/controls.h"

namespace lambent::n64 {

namespace {

constexpr int centiseconds_each = 8;

// Looks for console::Header::signature.
bool has_viewer(const Bytes& rom) {
    return std::string_view(reinterpret_cast<const char*>(rom.data()), rom.size()).find("Lambent1") !=
           std::string_view::npos;
}

// The viewer can be told to move a whole picture's worth in each frame, which is several times quicker to film.
void film_viewer(Script& script, int count) {
    const auto bits = std::bit_cast<std::uint32_t>(centiseconds_each / 100.F);
    const Bytes seconds{static_cast<std::uint8_t>(bits >> 24), static_cast<std::uint8_t>(bits >> 16),
                        static_cast<std::uint8_t>(bits >> 8), static_cast<std::uint8_t>(bits)};
    script.write(console::data_address + offsetof(console::Header, seconds_a_frame), seconds);
    script.wait(0, {console::button::start}).wait_for_count(console::frame_count_address, 4).wait(0);
    for (int i = 0; i < count; ++i) script.wait_for_count(console::frame_count_address, 1).take_picture();
}

}  // namespace

void suit_viewer_to_mame(Script& script) {
    script.write(console::data_address + offsetof(console::Header, antialiases), {0, 0, 0, 0});
    script.write(console::data_address + offsetof(console::Header, fields_a_frame), {0, 0, 0, 1});
}

Film film_rom(const Bytes& rom, bool moving) {
    // libdragon's boot code takes about a second.
    constexpr int most_boot_fields = 150;
    const int count = moving ? static_cast<int>(100 * console::show_seconds / centiseconds_each) : 1;
    Script script;
    script.wait_for_count(console::frame_count_address, 1, most_boot_fields);
    if (has_viewer(rom)) suit_viewer_to_mame(script);
    script.wait_for_count(console::frame_count_address, 6, 30);
    if (!moving) {
        script.take_picture();
    } else if (has_viewer(rom)) {
        film_viewer(script, count);
    } else {
        for (int i = 0; i < count; ++i) script.wait(5).take_picture();
    }

    Film film{run_in_mame(rom, script).pictures, centiseconds_each};
    if (std::ssize(film.pictures) != count) throw Error("MAME stopped before the ROM had shown its pictures");
    for (const Picture& picture : film.pictures) {
        if (picture.width != film.pictures[0].width || picture.height != film.pictures[0].height) {
            throw Error("the ROM changed the size of its picture", "preview is for ROMs that lambent built");
        }
    }
    return film;
}

}  // namespace lambent::n64
