#include <fmt/format.h>

#include "bake/inspection_sheet.h"
#include "driver/check_settings.h"
#include "driver/load_input.h"
#include "driver/targets.h"
#include "encode/png.h"

namespace lambent {

void compile_sheet(const Project& project, const ImportLog& log, Compilation& compilation) {
    check_settings(project, input_kind(project, log.files), log.report);
    const Subject subject = load_subject(project, log);
    const Surface& first = subject.views[0];
    log.report.say("views", fmt::format("{} of {}x{}", subject.views.size(), first.width, first.height));

    // From the upper left, halfway down to the horizon.
    constexpr float azimuth = 2.2F, zenith = 0.8F;
    Lighting lighting{.lights = {{direction_at(azimuth, zenith)}}};
    const LightOptions& light = project.light;
    lighting.lights[0].color = light.color.value_or(lighting.lights[0].color);
    lighting.ambient = light.ambient.value_or(lighting.ambient);
    lighting.highlight = light.highlight.value_or(lighting.highlight);
    lighting.tightness = light.tightness.value_or(lighting.tightness);
    compilation.artifacts[main_artifact] = encode_png(inspection_sheet(subject, lighting));
}

}  // namespace lambent
