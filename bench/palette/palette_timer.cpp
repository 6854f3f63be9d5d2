// Prints the CPU seconds that one thread takes to go from texels in memory to a palette and its indices.

#include <fmt/format.h>
#include <tbb/global_control.h>

#include <ctime>
#include <string>

#include "cluster/lit_palette.h"
#include "import/image/material_maps.h"
#include "process/disk_files.h"

int main(int count, char** arguments) {
    using namespace lambent;
    if (count != 5) {
        fmt::print(stderr, "usage: palette_timer ALBEDO NORMAL SIZE COLORS\n");
        return 2;
    }
    const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    const int size = std::stoi(arguments[3]);
    Report report;
    DiskFiles files;
    const Surface surface = load_material_maps({arguments[1], arguments[2]}, size, size, {report, files});
    const std::clock_t start = std::clock();
    lit_palette(surface.cells, std::stoi(arguments[4]), LitSpace(LightRange::hemisphere));
    fmt::print("{}\n", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
}
