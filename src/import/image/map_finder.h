#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "import/image/frame_files.h"

namespace lambent {

// Pairs maps by name, among the given files and those beside them.
class MapFinder {
public:
    MapFinder(Files& source, const std::vector<std::filesystem::path>& given, const InputOptions& options);

    // These take a given file. They throw an Error if its only partner is in a format that cannot be read.
    FrameFiles frame_of(const std::filesystem::path& file) const;
    FrameFiles frame_of_color(const std::filesystem::path& file) const;
    // Whether it is the roughness or the like of another given file.
    bool is_side_map(const std::filesystem::path& file) const;

private:
    using Path = std::filesystem::path;
    using Names = std::map<Path, MapName>;

    void add_folder(Names names);
    // The best file with one of these roles, earlier roles first; empty if there is none.
    Path partner(const Path& file, const std::string& subject, const std::vector<MapRole>& roles) const;
    Path readable(const Path& partner, const Path& file) const;

    const InputOptions& options_;
    std::vector<MapRole> relief_roles_;
    std::set<Path> given_;
    Names names_;
    std::multimap<std::string, Path> by_subject_;  // under the subject, and under "~" and the family
};

}  // namespace lambent
