#include "play/play_page.h"

#include <fmt/core.h>

#include "base/error.h"
#include "embedded/play_css.h"
#include "embedded/play_html.h"
#include "embedded/play_js.h"
#include "encode/html.h"
#include "encode/png.h"
#include "gbc/cartridge.h"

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

}  // namespace

PlayPage make_play_page(const Bytes& rom, const std::string& rom_name, const std::string& title, Artifacts emulator) {
    PlayPage page{
        fill_page(embedded::play_html, {{"title", escape_html(title)},
                                        {"own_style", std::string(embedded::play_css)},
                                        {"script", std::string(embedded::play_js)},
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
