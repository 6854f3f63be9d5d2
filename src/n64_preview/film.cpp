#include "n64_preview/film.h"

#include "base/error.h"
#include "n64_preview/mame.h"
#include "viewer/controls.h"

namespace lambent::n64 {

Film film_rom(const Bytes& rom, bool moving) {
    // libdragon's boot code takes about a second.
    constexpr int most_boot_fields = 150, fields_a_picture = 6;
    Script script;
    script.wait_for_count(console::frame_count_address, 3, most_boot_fields).wait(2);
    if (moving) script.wait(6, {console::button::start}).wait(4);
    const int count = moving ? static_cast<int>(console::show_seconds * 60 / fields_a_picture) : 1;
    script.take_picture();
    for (int i = 1; i < count; ++i) script.wait(fields_a_picture).take_picture();

    Film film{run_in_mame(rom, script).pictures, 100 * fields_a_picture / 60};
    if (std::ssize(film.pictures) != count) throw Error("MAME stopped before the ROM had shown its pictures");
    for (const Picture& picture : film.pictures) {
        if (picture.width != film.pictures[0].width || picture.height != film.pictures[0].height) {
            throw Error("the ROM changed the size of its picture", "preview is for ROMs that lambent built");
        }
    }
    return film;
}

}  // namespace lambent::n64
