// Plays random input on each engine, and checks every frame.

#include <fmt/format.h>

#include "gbc_support/measures.h"
#include "gbc_support/subjects.h"

int main(int argc, char** argv) {
    using namespace lambent;
    using namespace lambent::test;
    const int frames = static_cast<int>((argc > 1 ? std::stod(argv[1]) : 1) * 60 * gbc::refresh_rate);
    bool sound = true;
    for (const char* engine : {"direct", "compiled", "palette", "hicolor"}) {
        // Low enough that the help line has room, and large enough to need both pictures' VRAM.
        const Built built(made_subject({.width = 150, .height = 126, .views = 8, .colored = true}),
                          {{"engine", engine}});
        Debugger console(built.rom);
        PictureChecker checker(built);
        console.run(60);
        checker.ask(console.pose());
        int broken = 0;
        for (const int buttons : random_script(frames, 1)) {
            console.run(1, buttons);
            checker.ask(console.pose());
            broken += checker.mismatch(console.screen(), true).has_value();
        }
        fmt::print("{:<9} {} frames, {} torn, stale or wrong, {} lost writes\n", engine, frames, broken,
                   console.lost_writes());
        sound &= broken == 0 && console.lost_writes() == 0;
    }
    return sound ? 0 : 1;
}
