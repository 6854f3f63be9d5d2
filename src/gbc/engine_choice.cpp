#include "gbc/engine_choice.h"

#include <fmt/core.h>

#include "base/error.h"

namespace lambent::gbc {
namespace {

EngineChoice best_engine(const Project& project, Client client) {
    if (project.light.look == Look::classic) return {Engine::compiled, "the classic look has four shades"};
    if (project.gbc.layer != Layer::picture) return {Engine::palette, "it is the engine for maps and sprites"};
    if (project.gbc.colors) return {Engine::compiled, "--colors gives four shades"};
    if (project.gbc.cycles) return {Engine::compiled, "it is the engine that fits --cycles"};
    if (client == Client::game) return {Engine::palette, "it leaves a game the most time"};
    return {Engine::hicolor, "it has the most colours, and holds 59.7 Hz"};
}

}  // namespace

std::string_view name_of(Engine engine) {
    switch (engine) {
        case Engine::hicolor: return "hicolor";
        case Engine::palette: return "palette";
        case Engine::direct: return "direct";
        default: return "compiled";
    }
}

EngineChoice choose_engine(const Project& project, Client client) {
    const GbcOptions& options = project.gbc;
    EngineChoice choice =
        options.engine == Engine::automatic ? best_engine(project, client) : EngineChoice{options.engine};
    const auto refuse_unless = [&](bool possible, bool asked, std::string_view flag, std::string_view engines) {
        if (possible || !asked) return;
        throw UsageError(fmt::format("the {} engine cannot do {}", name_of(choice.engine), flag),
                         fmt::format("leave that out, or use --engine {}", engines));
    };
    const bool shades = has_four_shades(choice.engine);
    refuse_unless(shades, project.light.look == Look::classic, "--look classic", "compiled");
    refuse_unless(shades, options.colors.has_value(), "--colors", "compiled");
    refuse_unless(choice.engine == Engine::compiled, options.cycles.has_value(), "--cycles", "compiled");
    refuse_unless(choice.engine == Engine::palette, options.layer != Layer::picture, "--layer", "palette");
    refuse_unless(!shades, options.second_light.has_value(), "--second-light", "hicolor or palette");
    const bool plain = is_lambert_only(choice.engine, project.light.look);
    for (const auto& [flag, asked] :
         {std::pair("--highlight", project.light.highlight.value_or(0) > 0),
          std::pair("--matcap", !options.matcap.empty()), std::pair("--sky", !project.light.sky.empty())}) {
        if (plain && asked)
            throw UsageError(fmt::format("the classic look and the direct engine cannot do {}", flag),
                             "leave one of them out");
    }
    if (options.second_light && !(options.matcap.empty() && project.light.sky.empty())) {
        throw UsageError("--second-light cannot be added to a matcap or a sky", "leave one of them out");
    }
    return choice;
}

}  // namespace lambent::gbc
