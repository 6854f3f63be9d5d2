#pragma once

#include "gbc/hosts/whole_map.h"

namespace lambent::gbc {

// A walk from a room's start and back to it that keeps off its walls, as steps of one cell. It has at least one.
std::vector<glm::ivec2> plan_tour(const MapOffer::Room& room);

}  // namespace lambent::gbc
