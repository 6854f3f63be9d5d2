// What the header of an export that keeps a whole map says of it: its settings, rooms and tiles.
#pragma once

#include "gbc/export/export_program.h"

namespace lambent::gbc {

std::vector<OfferedConstant> map_constants(const MapOffer& map);
std::string map_declarations_in_c(const ExportProgram& exported);
std::string map_declarations_in_rgbds(const ExportProgram& exported);

}  // namespace lambent::gbc
