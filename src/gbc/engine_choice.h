#pragma once

#include <string>
#include <string_view>

#include "project/project.h"

namespace lambent::gbc {

struct EngineChoice {
    Engine engine;
    std::string reason;  // empty if the user named it
};

// Who will call the engine.
enum class HostKind { viewer, game };

EngineChoice choose_engine(const Project& project, HostKind host_kind);

constexpr bool has_four_shades(Engine engine) { return engine == Engine::compiled || engine == Engine::direct; }
// So it has no highlights and no environment.
constexpr bool is_lambert_only(Engine engine, Look look) { return engine == Engine::direct || look == Look::classic; }
std::string_view name_of(Engine engine);

// Whether a model of this project needs its shadows traced.
bool shows_shadows(const Project& project);

bool shows_as_sprites(const Project& project);

}  // namespace lambent::gbc
