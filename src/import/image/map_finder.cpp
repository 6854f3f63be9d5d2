#include "import/image/map_finder.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <tuple>

#include "base/error.h"
#include "base/names.h"
#include "import/image/image_list.h"

namespace lambent {
namespace {

// Pictures that Lambent cannot read, but that an artist may take for a map's partner.
bool has_foreign_extension(const std::filesystem::path& path) {
    static const std::set<std::string> extensions{".psd", ".xcf", ".kra",  ".ase",  ".aseprite",
                                                  ".dds", ".ktx", ".ktx2", ".avif", ".heic",
                                                  ".jxl", ".qoi", ".pcx",  ".jp2",  ".svg"};
    return extensions.contains(extension_of(path));
}

// "hero_n" among "hero_e" and "hero_w" faces north, and "walk_c" after "walk_a" and "walk_b" is the third frame.
bool is_lettered_frame(const MapName& name, const std::set<std::string>& wholes) {
    if (name.letter == 0 || wholes.contains(name.subject)) return false;
    const std::size_t at = (' ' + name.whole).rfind({' ', name.letter, ' '});
    const auto has = [&](char letter) { return wholes.contains(std::string(name.whole).replace(at, 1, 1, letter)); };
    return (has('e') && has('w')) || (has('a') && has('b') && has('c'));
}

}  // namespace

MapFinder::MapFinder(Files& source, const std::vector<Path>& given, const InputOptions& options)
    : options_(options), relief_roles_{MapRole::normal, MapRole::height}, given_(given.begin(), given.end()) {
    if (options.height) relief_roles_ = {MapRole::height};
    std::map<Path, Names> folders;
    for (const Path& file : given) folders[file.parent_path()].try_emplace(file, file);
    for (auto& [folder, names] : folders) {
        for (const Path& file : images_in(source, folder)) names.try_emplace(file, file);
        for (const Path& name : source.list(folder)) {
            if (has_foreign_extension(name) && !name.string().starts_with('.')) names.try_emplace(folder / name, name);
        }
        add_folder(std::move(names));
    }
}

void MapFinder::add_folder(Names names) {
    std::set<std::string> wholes, mapped;
    for (const auto& [file, name] : names) {
        wholes.insert(name.whole);
        if (name.role != MapRole::plain && name.role != MapRole::other) mapped.insert(name.subject);
    }
    for (auto& [file, name] : names) {
        // A file that has maps of its own is no map of something else: "hero_n" beside "hero_n_normal".
        if (mapped.contains(name.whole) || is_lettered_frame(name, wholes) ||
            (name.letter == 'h' && !options_.height)) {
            name.role = MapRole::plain;
            if (name.subject != name.whole) name.subject = name.family = name.whole;
        }
        by_subject_.emplace(name.subject, file);
        by_subject_.emplace('~' + name.family, file);
    }
    names_.merge(names);
}

MapFinder::Path MapFinder::partner(const Path& file, const std::string& subject,
                                   const std::vector<MapRole>& roles) const {
    const auto order = [&](const Path& other) {
        const std::optional<Green> green = green_from_name(other);
        return std::tuple(has_foreign_extension(other), other.parent_path() != file.parent_path(),
                          !given_.contains(other), std::ranges::find(roles, names_.at(other).role), green != Green::up,
                          green == Green::down, extension_of(other) != ".png", other);
    };
    Path best;
    for (auto [entry, end] = by_subject_.equal_range(subject); entry != end; ++entry) {
        const Path& other = entry->second;
        const bool is_in_reach = other.parent_path() == file.parent_path() || given_.contains(other);
        if (!is_in_reach || std::ranges::count(roles, names_.at(other).role) == 0) continue;
        if (best.empty() || order(other) < order(best)) best = other;
    }
    return best;
}

MapFinder::Path MapFinder::readable(const Path& partner, const Path& file) const {
    if (!has_foreign_extension(partner) || given_.contains(partner)) return partner;
    const bool is_color = std::ranges::count(relief_roles_, names_.at(partner).role) == 0;
    if (is_color ? !options_.find_albedo || !options_.albedo.empty() : options_.normals == NormalSpace::made) return {};
    throw Error(
        fmt::format("{}: it belongs with {}, but Lambent does not read {} files", partner.string(),
                    file.filename().string(), extension_of(partner)),
        fmt::format("export it as PNG, or pass {} to do without it", is_color ? "--albedo none" : "--normals make"));
}

FrameFiles MapFinder::frame_of_color(const Path& file) const {
    const MapName& name = names_.at(file);
    Path relief = partner(file, name.subject, relief_roles_);
    if (relief.empty() && name.role == MapRole::color) relief = partner(file, '~' + name.family, relief_roles_);
    relief = readable(relief, file);
    if (relief.empty() || relief == file) return {.shape = file, .role = MapRole::color};
    return {relief, file, names_.at(relief).role, true};
}

FrameFiles MapFinder::frame_of(const Path& file) const {
    const MapName& name = names_.at(file);
    if (std::ranges::count(relief_roles_, name.role) == 0) {
        const bool may_be_color = name.role == MapRole::color || name.role == MapRole::plain;
        FrameFiles frame = may_be_color ? frame_of_color(file) : FrameFiles{file};
        if (!frame.is_paired && (name.role != MapRole::color || name.letter != 0)) frame.role = MapRole::plain;
        return frame;
    }
    // One material may come with several: green up and green down, or normals and heights.
    const Path relief = partner(file, name.subject, relief_roles_);
    Path color = partner(file, name.subject, {MapRole::color, MapRole::plain});
    if (color.empty()) color = partner(file, '~' + name.family, {MapRole::color});
    color = readable(color, file);
    return {relief.empty() ? file : relief, color, names_.at(relief.empty() ? file : relief).role, !color.empty()};
}

bool MapFinder::is_side_map(const Path& file) const {
    const MapName& name = names_.at(file);
    return name.role == MapRole::other &&
           given_.contains(partner(file, name.subject, {MapRole::color, MapRole::normal, MapRole::plain}));
}

}  // namespace lambent
