#pragma once

#include "gbc/export/export_program.h"

namespace lambent::gbc {

// The source files, by their names. Those that start with "lambent" are the same for every object.
Artifacts gbdk_files(const ExportProgram& exported);
Artifacts rgbds_files(const ExportProgram& exported);

// For a whole game with this name: a header that includes its assets', and the RAM that they share.
Artifacts game_files(Toolchain toolchain, const std::string& name, std::span<const std::string> assets, int ram_size,
                     std::vector<RamName> ram_names);

// For GBDK: the blocks of RAM that a folder's overlays share. `sizes` is by their numbers.
inline const std::filesystem::path overlay_file = "lambent_overlays.s";
Bytes overlay_source(const std::map<int, int>& sizes);

// What other exports in the same game must leave to it.
std::vector<Claim> claims_of(const ExportProgram& exported);

void report_export(const ExportProgram& exported, Report& report);

// For the top of its header: what it is, and what it takes from the game.
std::string describe_export(const ExportProgram& exported);
std::string constant_name(const ExportProgram& exported, const std::string& name);

}  // namespace lambent::gbc
