#include "project/scope.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

namespace lambent {
namespace {

// Wider cases come before those that they include.
constexpr std::pair<only::Cases, std::string_view> case_names[]{
    {only::models, "models"},
    {only::images, "images"},
    {only::tiled_maps, "Tiled maps"},
    {only::gbc, "the Game Boy Color"},
    {only::n64, "the Nintendo 64"},
    {only::roms, "ROMs"},
    {only::gbc_exports, "Game Boy exports"},
    {only::gbc_rom, "Game Boy ROMs"},
    {only::gbdk, "GBDK-2020 exports"},
    {only::rgbds, "RGBDS exports"},
    {only::n64_rom, "Nintendo 64 ROMs"},
    {only::libdragon, "libdragon exports"},
    {only::sheet, "inspect"},
    {only::hicolor, "hicolor"},
    {only::palette, "palette"},
    {only::compiled, "compiled"},
    {only::direct, "direct"},
    {only::lamp, "lamp"},
    {only::sprite, "sprite"},
    {only::object, "objects"},
    {only::scene, "scenes"},
};

}  // namespace

bool Scope::takes(only::Cases kind, only::Cases wanted) const {
    return !(cases & kind) || !(wanted & kind) || (cases & wanted & kind);
}

std::string Scope::words(only::Cases kind) const {
    only::Cases left = cases & kind;
    if (left == kind) return {};
    std::vector<std::string_view> names;
    for (const auto& [named, name] : case_names) {
        if ((left & named) != named) continue;
        names.push_back(name);
        left &= ~named;
    }
    if (names.size() < 2) return names.empty() ? "" : std::string(names[0]);
    return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

std::string Scope::describe(only::Cases targets) const {
    const only::Cases consoles = targets & only::consoles;
    std::vector<std::string> limits{words(only::inputs), words(consoles)};
    if (consoles & only::gbc) limits.push_back(words(only::gbc_engines));
    if (consoles & only::n64) limits.push_back(words(only::n64_engines));
    std::erase(limits, "");
    return fmt::to_string(fmt::join(limits, "; "));
}

}  // namespace lambent
