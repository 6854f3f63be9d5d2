#include <fmt/format.h>

#include <algorithm>

#include "gbc/export/export.h"

namespace lambent::gbc {
namespace {

// GBDK's linker cannot overlay sections, so the assets name places in one block. C needs some of those as symbols.
std::string shared_ram_source(const std::string& name, int size, std::vector<RamName> names) {
    std::ranges::sort(names);
    std::string text = fmt::format(
        "; The work RAM that the assets share. Written by lambent export.\n"
        "\t.module {0}\n\n\t.area _DATA\n_{0}_ram::\n",
        name);
    int offset = 0;
    names.push_back({size, ""});
    for (const auto& [place, symbol] : names) {
        if (place > offset) text += fmt::format("\t.ds {}\n", place - offset);
        if (!symbol.empty()) text += fmt::format("_{}::\n", symbol);
        offset = place;
    }
    return text;
}

}  // namespace

Bytes overlay_source(const std::map<int, int>& sizes) {
    std::string text =
        "; The work RAM that overlays share. Written by lambent export.\n\t.module lambent_overlays\n\n\t.area _DATA\n";
    for (const auto& [number, size] : sizes) text += fmt::format("_{}::\n\t.ds {}\n", overlay_block_name(number), size);
    return to_bytes(text);
}

Artifacts game_files(Toolchain toolchain, const std::string& name, std::span<const std::string> assets, int ram_size,
                     std::vector<RamName> ram_names) {
    const bool gbdk = toolchain == Toolchain::gbdk;
    std::string header = sm83::comment("Every asset of the game. Written by lambent export.", gbdk ? "//" : ";");
    for (const std::string& asset : assets)
        header += gbdk ? fmt::format("#include \"{}.h\"\n", asset) : fmt::format("INCLUDE \"{}.inc\"\n", asset);
    if (!gbdk) return {{name + ".inc", to_bytes(header)}};
    return {{name + ".h", to_bytes(header)},
            {name + ".s", to_bytes(shared_ram_source(name, ram_size, std::move(ram_names)))}};
}

}  // namespace lambent::gbc
