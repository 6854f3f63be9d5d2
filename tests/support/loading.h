// Inputs from the disk, loaded as the compiler loads them.
#pragma once

#include "driver/load_input.h"
#include "driver/load_project.h"
#include "import/image/image_file.h"
#include "process/disk_files.h"

namespace lambent::test {

inline Project disk_project(const std::filesystem::path& input, const Settings& flags = {}) {
    DiskFiles files;
    return load_project(files, {input}, flags);
}

inline Subject disk_subject(const Project& project) {
    DiskFiles files;
    Report unused;
    return load_subject(project, {unused, files});
}

inline Scene disk_scene(const Project& project) {
    DiskFiles files;
    Report unused;
    return load_scene(project, {unused, files});
}

inline Image disk_image(const std::filesystem::path& path) {
    DiskFiles files;
    return load_image(files, path);
}

}  // namespace lambent::test
