#pragma once

#include <string>
#include <string_view>

#include "project/project.h"

namespace lambent::gbc {

struct EngineChoice {
    Engine engine;
    std::string reason;  // empty if the user named it
};

// Throws a UsageError if the project asks its engine for something that it cannot do.
EngineChoice choose_engine(const Project& project);

constexpr bool has_four_shades(Engine engine) { return engine == Engine::compiled || engine == Engine::direct; }
std::string_view name_of(Engine engine);

}  // namespace lambent::gbc
