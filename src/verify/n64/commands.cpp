#include "verify/n64/commands.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/memory_map.h"

namespace lambent::n64 {
namespace {

unsigned bits(std::uint64_t word, int lowest, int count) { return word >> lowest & ((std::uint64_t{1} << count) - 1); }

std::size_t length_of(unsigned opcode) {
    if (opcode >> 3 == 1) return 4 + (opcode & 4 ? 8 : 0) + (opcode & 2 ? 8 : 0) + (opcode & 1 ? 2 : 0);
    return opcode == 0x24 ? 2 : 1;
}

// The rules are those of N64brew's pages on the RDP: state may change only after a sync, once drawing has used it.
class Surveyor {
public:
    CommandSurvey survey(std::span<const std::uint64_t> commands) {
        unsigned opcode = 0;
        for (; at_ < commands.size(); at_ += length_of(opcode)) {
            opcode = bits(commands[at_], 56, 6);
            if (at_ + length_of(opcode) > commands.size()) break;
            follow(opcode, commands.subspan(at_));
        }
        require(at_ == commands.size() && opcode == 0x29, "the list does not end with a full sync");
        return result_;
    }

private:
    void require(bool holds, std::string_view fault) {
        if (!holds) result_.faults.push_back(fmt::format("command {}: {}", at_, fault));
    }

    void follow(unsigned opcode, std::span<const std::uint64_t> words) {
        const std::uint64_t word = words[0];
        const unsigned tile = 1U << bits(word, 24, 3);
        switch (opcode) {
            case 0x26: memory_busy_ = false; break;
            case 0x27: pipe_busy_ = false; break;
            case 0x28: busy_tiles_ = 0; break;
            case 0x29:
            case 0x2D: break;
            case 0x2F:
                cycle_type_ = bits(word, 52, 2);
                require(cycle_type_ != 1 || bits(word, 0, 1) == 0, "alpha is compared in two cycles, a pixel late");
                [[fallthrough]];
            case 0x37:
            case 0x39:
            case 0x3C: require(!pipe_busy_, "state changes without a pipe sync"); break;
            case 0x3D: texel_bytes_ = 1 << bits(word, 51, 2) >> 1; [[fallthrough]];
            case 0x3E:
            case 0x3F:
                require(!pipe_busy_, "an image changes without a pipe sync");
                require(bits(word, 0, opcode == 0x3D ? 4 : 6) == 0, "an image is not aligned");
                require(bits(word, 0, 26) < 4 << 20, "an image lies beyond 4 MiB");
                break;
            case 0x32:
            case 0x35: require(!(busy_tiles_ & tile), "a tile changes without a tile sync"); break;
            case 0x30:
            case 0x33:
                require(!memory_busy_, "texture memory changes without a load sync");
                busy_tiles_ |= tile;
                result_.loaded_bytes +=
                    opcode == 0x33 ? texel_bytes_ * (bits(word, 12, 12) + 1) : 8 * (bits(word, 14, 10) + 1);
                result_.texture_loads += opcode == 0x33 ? 1 : 0;
                break;
            case 0x36:
                require(cycle_type_ == 3, "a fill outside fill mode");
                pipe_busy_ = true;
                result_.filled_pixels += console::screen_width * console::screen_height;
                break;
            default:
                require(opcode == 0x24 || opcode >> 3 == 1, "an unknown command");
                require(cycle_type_ < 2, "drawing in fill or copy mode");
                pipe_busy_ = memory_busy_ = true;
                busy_tiles_ |= 3;
                if (opcode != 0x24) measure_triangle(words);
        }
    }

    void measure_triangle(std::span<const std::uint64_t> words) {
        const auto row = [&](int lowest) { return static_cast<std::int16_t>(bits(words[0], lowest, 14) << 2) / 16.0; };
        const auto edge = [&](int index, double rows) {
            const auto x = static_cast<std::int32_t>(words[index] >> 32),
                       slope = static_cast<std::int32_t>(words[index]);
            return std::clamp((x + slope * rows) / 65536, 0.0, 1.0 * console::screen_width);
        };
        const double top = row(0), middle = row(16), bottom = row(32), start = std::floor(top);
        require(top <= middle && middle <= bottom, "a triangle's corners are out of order");
        ++result_.triangles;
        for (int y = std::max(static_cast<int>(std::ceil(top)), 0); y < bottom && y < console::screen_height; ++y) {
            const double pixels =
                std::abs(edge(2, y - start) - (y < middle ? edge(3, y - start) : edge(1, y - middle)));
            ++result_.rows;
            result_.pixels += pixels;
            if (cycle_type_ == 1) result_.two_cycle_pixels += pixels;
        }
    }

    CommandSurvey result_;
    std::size_t at_ = 0;
    bool pipe_busy_ = false, memory_busy_ = false;
    unsigned busy_tiles_ = 0, cycle_type_ = 0, texel_bytes_ = 0;
};

}  // namespace

std::size_t list_length(std::span<const std::uint64_t> words) {
    std::size_t at = 0;
    while (at < words.size() && bits(words[at], 56, 6) != 0x29) at += length_of(bits(words[at], 56, 6));
    return std::min(at + 1, words.size());
}

CommandSurvey survey_commands(std::span<const std::uint64_t> commands) { return Surveyor().survey(commands); }

}  // namespace lambent::n64
