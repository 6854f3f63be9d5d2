// Writes the README's GIF to the standard output: film_dungeon dungeon.gbc dungeon.noi
#include <algorithm>
#include <cstdio>
#include <exception>
#include <iostream>
#include <stdexcept>

#include "dungeon/player/player.h"
#include "encode/gif.h"
#include "gbc_support/exported.h"
#include "process/disk_files.h"

namespace lambent::test {
namespace {

constexpr int frames_each = 3, centiseconds_each = 5;
constexpr int frames_after_spell = 90, most_frames = 10'000;

// It has the title, the first room, the moon stone and its spell.
std::vector<Picture> film_dungeon(const gbc::Rom& rom) {
    Debugger console(rom);
    DungeonPlayer player(console);
    console.run(60);
    std::vector<Picture> pictures;
    for (int frame = 0, since_spell = 0; since_spell < frames_after_spell; ++frame) {
        if (frame == most_frames) throw std::runtime_error("the player cast no spell");
        console.run(1, player.decide());
        if (since_spell > 0 || player.hero(DungeonPlayer::spell) > 0) ++since_spell;
        const bool is_cut = player.peek("room") > 0 && player.hero(DungeonPlayer::item) == 0;
        if (frame % frames_each != 0 || is_cut || player.peek("is_loading")) continue;
        const Screenshot screen = console.screen();
        std::ranges::transform(screen.cells, pictures.emplace_back(screen.width, screen.height).cells.begin(),
                               [](gbc::Color15 color) { return gbc::displayed(color, Lcd::raw); });
    }
    return pictures;
}

}  // namespace
}  // namespace lambent::test

int main(int count, char** arguments) try {
    using namespace lambent;
    if (count != 3) throw std::runtime_error("usage: film_dungeon dungeon.gbc dungeon.noi");
    DiskFiles files;
    const gbc::Rom rom{files.read(arguments[1]), test::symbols_from_noi(files.read(arguments[2]))};
    const Bytes gif = encode_gif(test::film_dungeon(rom), test::centiseconds_each);
    return std::fwrite(gif.data(), 1, gif.size(), stdout) != gif.size();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
