#include "gbc/engines/hicolor/hicolor.h"

#include <variant>

#include "gbc/engines/hicolor/schedules.h"

namespace lambent::gbc {

BuiltEngine add_hicolor_engine(const Host& host, const ColorScene& scene, const Progress& progress) {
    return std::visit([&](const auto& access) { return schedule_hicolor(host, access, scene, progress); },
                      host.raster_access(scene.tables.presets().size()));
}

}  // namespace lambent::gbc
