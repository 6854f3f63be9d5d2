#include "play/play_page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "base/error.h"
#include "embedded/battery_js.h"
#include "embedded/buttons_js.h"
#include "embedded/play_css.h"
#include "embedded/play_html.h"
#include "embedded/play_js.h"
#include "encode/html.h"
#include "encode/png.h"
#include "gbc/cartridge.h"
#include "gbc/control_list.h"

namespace lambent {
namespace {

constexpr const char* emulator_folder = "lambent-emulator";

// Every colour as the screen shows it, laid out for the shader in play.js.
Picture lcd_table(Lcd lcd) {
    Picture table(32 * 32, 32);
    for (int color = 0; color < 1 << 15; ++color) {
        table(32 * (color >> 10) + (color & 31), color >> 5 & 31) = gbc::displayed(color, lcd);
    }
    return table;
}

// A page that is opened as a file may load scripts, but may not fetch. So what EmulatorJS fetches becomes a script.
void wrap_core_in_script(Artifacts& emulator) {
    std::string script = "window.emulatorCore = {\n";
    for (const char* name : {"gambatte-legacy-wasm.data", "extract7z.js"}) {
        const auto file = emulator.extract(name);
        if (!file) throw Error(fmt::format("the emulator's folder lacks {}", name), "install the emulator again");
        script += fmt::format("\"{}\": \"{}\",\n", name, data_url("application/octet-stream", file.mapped()));
    }
    emulator["core.js"] = to_bytes(script + "};\n");
}

struct ButtonLabel {
    gbc::Buttons button;
    const char* name;
    const char* key;  // as in buttons.js, which relabels those with a code
};
constexpr std::array<ButtonLabel, 8> button_labels{{{gbc::button::up, "Up", "<kbd>↑</kbd>"},
                                                    {gbc::button::down, "Down", "<kbd>↓</kbd>"},
                                                    {gbc::button::left, "Left", "<kbd>←</kbd>"},
                                                    {gbc::button::right, "Right", "<kbd>→</kbd>"},
                                                    {gbc::button::a, "A", "<kbd data-code=KeyX>X</kbd>"},
                                                    {gbc::button::b, "B", "<kbd data-code=KeyZ>Z</kbd>"},
                                                    {gbc::button::start, "Start", "<kbd>Enter</kbd>"},
                                                    {gbc::button::select, "Select", "<kbd>Space</kbd>"}}};

std::string spelled(const gbc::ListedControl& control, const char* ButtonLabel::*spelling, std::string_view between) {
    const auto list = [&](gbc::Buttons buttons) {
        std::vector<std::string_view> words;
        for (const ButtonLabel& label : button_labels) {
            if (buttons & label.button) words.emplace_back(label.*spelling);
        }
        return fmt::to_string(fmt::join(words, between));
    };
    return (control.held ? list(control.held) + " + " : "") + list(control.buttons);
}

// A ROM that does not say what its buttons do gets only the keys for them.
std::string control_rows(const Bytes& rom) {
    namespace button = gbc::button;
    std::vector<gbc::ListedControl> controls = gbc::read_control_list(rom);
    if (controls.empty()) controls = {{button::pad}, {button::a | button::b}, {button::start | button::select}};
    std::string rows;
    for (const gbc::ListedControl& control : controls) {
        rows += fmt::format("<tr><th>{}<td class=quiet>{}<td>{}\n", spelled(control, &ButtonLabel::key, " "),
                            spelled(control, &ButtonLabel::name, ", "), escape_html(control.action));
    }
    return rows;
}

// A page that is opened as a file may not import, so the modules become one.
std::string joined_script() {
    std::string script = fmt::format("{}{}{}", embedded::battery_js, embedded::buttons_js, embedded::play_js);
    for (std::size_t line; (line = script.find("\nimport ")) != std::string::npos;)
        script.erase(line, script.find('\n', line + 1) - line);
    return script;
}

}  // namespace

PlayPage make_play_page(const Bytes& rom, const std::string& rom_name, const std::string& title, Artifacts emulator) {
    PlayPage page{
        fill_page(embedded::play_html, {{"title", escape_html(title)},
                                        {"own_style", std::string(embedded::play_css)},
                                        {"script", joined_script()},
                                        {"controls", control_rows(rom)},
                                        {"cartridge", escape_html(gbc::cartridge_title(rom))},
                                        {"emulator", emulator_folder},
                                        {"kind", gbc::has_viewer(rom) ? "viewer" : "game"},
                                        {"lcd", data_url("image/png", encode_png(lcd_table(gbc::intended_lcd(rom))))},
                                        {"rom", data_url("application/octet-stream", rom)},
                                        {"rom_name", escape_html(rom_name)},
                                        {"rom_size", fmt::format("{} KiB", rom.size() >> 10)}})};
    wrap_core_in_script(emulator);
    for (auto& [name, bytes] : emulator) page.beside[emulator_folder / name] = std::move(bytes);
    return page;
}

}  // namespace lambent
