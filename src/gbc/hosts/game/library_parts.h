#pragma once

#include "gbc/advance.h"
#include "gbc/hosts/game/library.h"

// Each of these writes some of the library's routines, and notes them in it.
namespace lambent::gbc {

void define_burst(Program& program, Library& library);
void define_set_light(Program& program, Library& library);
void define_place_light(Program& program, Library& library);
void define_light_colors(Program& program, Library& library);
void define_carried_light(Program& program, Library& library);
void define_grading(Program& program, Library& library);
void define_work(Program& program, Library& library);
void define_present(Program& program, Library& library);

}  // namespace lambent::gbc
