#include "gbc/engine_choice.h"

namespace lambent::gbc {
namespace {

EngineChoice best_engine(const Project& project, HostKind host_kind) {
    if (project.light.look == Look::classic) return {Engine::compiled, "the classic look has four shades"};
    const SpriteOptions& sprite = project.sprite;
    if (sprite.copies > 1 || sprite.layers || sprite.tall || !sprite.colors.empty())
        return {Engine::sprite, "it is the engine for copies and layers of sprites"};
    if (project.gbc.layer != Layer::picture) return {Engine::palette, "it is the engine for maps and sprites"};
    if (project.gbc.colors) return {Engine::compiled, "--colors gives four shades"};
    if (project.gbc.cycles) return {Engine::compiled, "it is the engine that fits --cycles"};
    if (host_kind == HostKind::game) return {Engine::palette, "it leaves a game the most time"};
    return {Engine::hicolor, "it has the most colours, and holds 59.7 Hz"};
}

}  // namespace

std::string_view name_of(Engine engine) {
    switch (engine) {
        case Engine::hicolor: return "hicolor";
        case Engine::palette: return "palette";
        case Engine::sprite: return "sprite";
        case Engine::direct: return "direct";
        case Engine::lamp: return "lamp";
        default: return "compiled";
    }
}

bool shows_as_sprites(const Project& project) {
    return project.gbc.layer == Layer::sprites || choose_engine(project, HostKind::game).engine == Engine::sprite;
}

EngineChoice choose_engine(const Project& project, HostKind host_kind) {
    return project.gbc.engine == Engine::automatic ? best_engine(project, host_kind) : EngineChoice{project.gbc.engine};
}

bool shows_shadows(const Project& project) {
    const Engine engine = choose_engine(project, HostKind::viewer).engine;
    return project.light.shadows && is_among(project.target, only::gbc) &&
           (engine == Engine::hicolor || engine == Engine::palette) && project.gbc.layer != Layer::map &&
           project.gbc.matcap.empty() && project.light.sky.empty();
}

}  // namespace lambent::gbc
