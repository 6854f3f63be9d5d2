// How one setting can leave another nothing to do. Each of these suits Scope::overruled.
#pragma once

#include "project/project.h"

namespace lambent::overruled {

// On the Game Boy, that look is Lambert's law alone, in fixed shades.
inline std::string_view by_classic_look(const Project& project, only::Cases use) {
    return use & only::gbc && project.light.look == Look::classic ? "with --look classic" : "";
}

inline std::string_view by_environment(const Project& project, only::Cases use) {
    if (!(use & only::gbc)) return "";
    return !project.gbc.matcap.empty()  ? "with --matcap, which gives all the light"
           : !project.light.sky.empty() ? "with --sky, which gives all the light"
                                        : "";
}

inline std::string_view by_look_or_environment(const Project& project, only::Cases use) {
    const std::string_view look = by_classic_look(project, use);
    return look.empty() ? by_environment(project, use) : look;
}

inline std::string_view by_fixed_colors(const Project& project, only::Cases use) {
    if (use & only::gbc && project.gbc.colors) return "with --colors, which gives all four shades";
    return by_look_or_environment(project, use);
}

inline std::string_view by_sprites(const Project& project, only::Cases use) {
    if (use & only::sprite) return "on sprites";
    return project.gbc.layer == Layer::sprites ? "with --layer sprites" : "";
}

inline std::string_view by_map(const Project& project, only::Cases /*use*/) {
    return project.gbc.layer == Layer::map ? "with --layer map, which shows one view" : "";
}

// Rows only arrange images for the pad.
inline std::string_view by_sheet_of_images(const Project& /*project*/, only::Cases use) {
    return use & only::sheet && use & only::images ? "on a sheet of images" : "";
}

}  // namespace lambent::overruled
