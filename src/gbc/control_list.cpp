#include "gbc/control_list.h"

#include <algorithm>
#include <string_view>

#include "gbc/cartridge.h"

namespace lambent::gbc {
namespace {

// The list lies wherever the linker has room. After this mark, each control is its buttons, those held, its action and
// a zero. Another zero ends the list.
constexpr std::string_view control_list_mark = "LAMBENT CONTROLS";

}  // namespace

void add_control_list(sm83::Program& program, std::span<const ListedControl> controls) {
    Bytes list(control_list_mark.begin(), control_list_mark.end());
    for (const ListedControl& control : controls) {
        list.push_back(control.buttons);
        list.push_back(control.held);
        for (const char letter : control.action) list.push_back(letter);
        list.push_back(0);
    }
    list.push_back(0);
    program.add_data("viewer_control_list", sm83::Region::romx, list);
}

std::vector<ListedControl> read_control_list(const Bytes& rom) {
    std::vector<ListedControl> controls;
    const auto mark = std::search(rom.begin(), rom.end(), control_list_mark.begin(), control_list_mark.end());
    if (!has_viewer(rom) || mark == rom.end()) return controls;
    for (auto next = mark + control_list_mark.size(); rom.end() - next > 2 && *next != 0;) {
        const auto end = std::find(next + 2, rom.end(), 0);
        if (end == rom.end()) break;
        controls.push_back({next[0], {next + 2, end}, next[1]});
        next = end + 1;
    }
    return controls;
}

}  // namespace lambent::gbc
