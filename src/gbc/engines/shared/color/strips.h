#pragma once

#include <array>
#include <span>
#include <vector>

#include "gbc/hardware.h"

namespace lambent::gbc {

// A strip is one palette's four colours, for as many lines as they last. They are numbered in the order in which the
// console writes them: the first are the palettes at the top of the screen.
class Strips {
public:
    // After each line, so many more palettes are rewritten, in turn.
    explicit Strips(int palettes, std::span<const int> rewritten_after_line = {})
        : palettes_(palettes), size_(palettes) {
        std::array<int, palette_count> current{0, 1, 2, 3, 4, 5, 6, 7};
        for (int y = 0; y < screen_height; ++y) {
            strips_[y] = current;
            for (int i = 0; y < std::ssize(rewritten_after_line) && i < rewritten_after_line[y]; ++i, ++size_) {
                current[size_ % palettes] = size_;
            }
        }
    }

    int palettes() const { return palettes_; }
    int size() const { return size_; }
    bool change() const { return size_ > palettes_; }
    // Lines below the screen, which only a scrolling map has, are like its last.
    int at(int y, int palette) const { return strips_[y < screen_height ? y : screen_height - 1][palette]; }

private:
    std::array<std::array<int, palette_count>, screen_height> strips_{};
    int palettes_, size_;
};

}  // namespace lambent::gbc
