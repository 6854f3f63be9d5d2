#pragma once

#include "gbc/engine_choice.h"
#include "gbc/engines/shared/color/color_scene.h"
#include "gbc/engines/shared/shades/shaded_views.h"

namespace lambent::gbc {
namespace lamp {
struct LampMap;
}

// What a ROM and an export both do with a subject, up to the engine's code. Its predictions need this to live.
class Job {
public:
    // The subject must outlive this.
    Job(const Subject& subject, const Project& project, std::shared_ptr<const Environment> environment,
        HostKind host_kind);

    const Project& project() const { return project_; }
    Engine engine() const { return choice_.engine; }
    const Placement& placement() const { return placement_; }
    Lcd lcd() const { return presets_.lcd(); }
    // Null but for the lamp engine, once that is added.
    const lamp::LampMap* lamp_map() const { return lamp_map_.get(); }

    // Writes the chosen engine's code into the host's program. This is the one place where engines are dispatched.
    BuiltEngine add_engine(const Host& host, const Progress& progress);

    void report_choice(const EngineCode& engine, Report& report) const;

private:
    BuiltEngine add_shade_engine(const Host& host, const Progress& progress);
    BuiltEngine add_color_engine(const Host& host, const std::function<BuiltEngine(const ColorScene&)>& add);

    Project project_;
    EngineChoice choice_;
    Placement placement_;
    Presets presets_;
    std::optional<ShadedViews> shaded_;
    std::optional<ColorScene> scene_;
    std::shared_ptr<const lamp::LampMap> lamp_map_;
};

}  // namespace lambent::gbc
