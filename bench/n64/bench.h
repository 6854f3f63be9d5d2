#pragma once

#include <chrono>
#include <ctime>
#include <filesystem>
#include <string>

#include "verify/n64/frame_time.h"

namespace lambent::n64::bench {

struct Folders {
    std::filesystem::path data, pictures;

    // The file of a model under data/models.
    std::filesystem::path model(const std::string& name) const;
    void save(const std::string& name, const Picture& picture) const;
};

Scene load(const std::filesystem::path& path);

Scene load_castle(const Folders& folders);

class Stopwatch {
public:
    // Wall seconds and CPU seconds, as two columns.
    std::string columns() const;

private:
    std::chrono::steady_clock::time_point wall_ = std::chrono::steady_clock::now();
    std::clock_t cpu_ = std::clock();
};

void measure_kernels();
void measure_pages(const Folders& folders);
void measure_objects(const Folders& folders);
void measure_animations(const Folders& folders);
void measure_shadows(const Folders& folders);
// The frame model at the first pose of a ROM that was built with --ipl3 none, for comparing with ares.
void model_rom(const std::filesystem::path& path);
void measure_scenes(const Folders& folders);
// Each throws if the viewer hangs or faults within so many emulated seconds.
void soak_object(const Folders& folders, int seconds);
void soak_scene(const Folders& folders, int seconds);

}  // namespace lambent::n64::bench
