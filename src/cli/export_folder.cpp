#include "cli/export_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "base/error.h"
#include "base/source_text.h"
#include "cli/new_folders.h"
#include "driver/plugin_target.h"
#include "gbc/export/export.h"
#include "gbc/hardware.h"
#include "process/disk_files.h"
#include "process/system.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;

Manifest read_manifest(const fs::path& path) { return decode_manifest(DiskFiles().read(path), path.string()); }

void check_claims(std::span<const Claim> ours, std::span<const Claim> theirs, const fs::path& their_manifest) {
    for (const Claim& our : ours) {
        for (const Claim& their : theirs) {
            if (!our.collides_with(their)) continue;
            throw Error(fmt::format("{}: that export has {} {} to {}, and this one needs {} to {}",
                                    their_manifest.string(), our.what(), their.first, their.last, our.first, our.last),
                        "share them out with --first-tile, --vram-bank, --palettes and --at, or pass --overlay if the "
                        "two are never shown together");
        }
    }
}

// What a folder's exports for GBDK take together.
struct WorkRam {
    std::int64_t own = 0;
    std::map<int, int> overlays;  // the size of each block that they share

    void add(std::span<const Claim> claims) {
        for (const Claim& claim : claims) {
            if (claim.kind == Claim::Kind::work_ram) own += claim.last;
            if (claim.kind == Claim::Kind::overlay_ram)
                overlays[claim.address] = std::max(overlays[claim.address], claim.last);
        }
    }
    std::int64_t total() const {
        std::int64_t sum = own;
        for (const auto& block : overlays) sum += block.second;
        return sum;
    }
};

// Whether an export could have given a file this name. A manifest is only text, and may list anything.
bool is_named_by_export(const fs::path& file, const std::string& export_name) {
    if (file.empty() || file.has_root_path() || std::ranges::count(file, "..") > 0) return false;
    const std::string first = file.begin()->string(), stem = file.stem().string(),
                      extension = file.extension().string();
    if (file.has_parent_path()) {
        if (export_name == plugin_export_name && (first == "engine" || first == "events")) return true;
        return first == "lambent" || (first == export_name + "_lit" && (extension == ".png" || extension == ".glb"));
    }
    if (stem == export_name + "_lit") return extension == ".c" || extension == ".h" || extension == ".mk";
    const std::string bank = export_name + "_bank";
    if (stem.starts_with(bank))
        return extension == ".s" && stem.find_first_not_of("0123456789", bank.size()) == stem.npos;
    constexpr std::array game_boy_extensions{".h", ".s", ".inc", ".asm", ".bin"};
    return file == "lambent.mk" || file == gbc::overlay_file ||
           ((stem == export_name || stem == "lambent") && std::ranges::count(game_boy_extensions, extension) > 0);
}

}  // namespace

ExportFolder::ExportFolder(const Request& request, const Project& project)
    : folder_(request.output), name_(project.name), replaces_(request.flag(replace_flag.name) == "true") {
    const auto from_folder = [&](const fs::path& path) {
        const fs::path relative = proximate(absolute(path), absolute(folder_));
        return relative.has_filename() ? relative : relative.parent_path();
    };
    // Through the manifest's own spelling, which cannot hold every byte that a name can.
    identity_ =
        decode_manifest(encode_manifest({is_among(project.target, only::n64), from_folder(project.inputs[0]),
                                         project.inputs == request.inputs ? "" : from_folder(request.inputs[0])}),
                        name_);
    if (DiskFiles().is_file(manifest_path())) check_is_same_asset(read_manifest(manifest_path()));
}

fs::path ExportFolder::manifest_path() const { return folder_ / (name_ + std::string(manifest_extension)); }

void ExportFolder::check_is_same_asset(const Manifest& earlier) const {
    const auto refuse = [&](const std::string& difference) {
        throw Error(
            fmt::format("{}: the export called {} in this folder is {}", manifest_path().string(), name_, difference),
            "give this one another --name to keep both, or pass --replace");
    };
    if (replaces_) return;
    if (earlier.is_for_n64 != identity_.is_for_n64)
        refuse(earlier.is_for_n64 ? "for the Nintendo 64" : "for the Game Boy Color");
    if (earlier.source.empty()) {
        if (!names_our_source(earlier)) refuse("of another input");
    } else if (earlier.source != identity_.source) {
        refuse("of " + (folder_ / earlier.source).lexically_normal().string());
    }
    if (!earlier.project_file.empty() && !identity_.project_file.empty() &&
        earlier.project_file != identity_.project_file) {
        refuse("of " + (folder_ / earlier.project_file).lexically_normal().string());
    }
}

// A manifest with no version does not say where it came from, but its export's header has the input's file name.
bool ExportFolder::names_our_source(const Manifest& earlier) const {
    if (DiskFiles().is_folder(folder_ / identity_.source)) return true;
    const std::string phrase = fmt::format(" from {}. ", to_comment(identity_.source.filename().string()));
    for (const std::string& header : {name_ + ".h", name_ + ".inc", name_ + "_lit.h"}) {
        if (!earlier.files.contains(header) || !DiskFiles().is_file(folder_ / header)) continue;
        const Bytes text = DiskFiles().read(folder_ / header);
        return std::search(text.begin(), text.end(), phrase.begin(), phrase.end()) != text.end();
    }
    return true;
}

bool ExportFolder::is_as_written(const fs::path& name, const std::optional<std::uint32_t>& checksum) const {
    return checksum && checksum_of(DiskFiles().read(folder_ / name)) == *checksum;
}

bool ExportFolder::is_behind_link(const fs::path& name) const {
    return weakly_canonical(folder_ / name) != weakly_canonical(folder_) / name;
}

std::map<fs::path, Manifest> ExportFolder::other_manifests() const {
    DiskFiles disk;
    std::map<fs::path, Manifest> others;
    for (const fs::path& name : disk.is_folder(folder_) ? disk.list(folder_) : std::vector<fs::path>{}) {
        if (name.extension() == manifest_extension && !name.string().starts_with('.') &&
            name != manifest_path().filename())
            others[folder_ / name] = read_manifest(folder_ / name);
    }
    return others;
}

std::vector<Claim> ExportFolder::taken() const {
    std::vector<Claim> claims;
    for (const auto& [path, manifest] : other_manifests())
        claims.insert(claims.end(), manifest.claims.begin(), manifest.claims.end());
    return claims;
}

void ExportFolder::lock(Outcome& outcome) const {
    // The folder must be there to be locked. If it is new and the export fails, it goes again.
    struct Held {
        NewFolders made;
        std::shared_ptr<void> lock;
    };
    const auto held = std::make_shared<Held>();
    if (const std::error_code failure = held->made.make(folder_)) throw std::system_error(failure, folder_.string());
    held->lock = lock_folder(folder_);
    outcome.lock = held;
}

void ExportFolder::add(Compilation compilation, Outcome& outcome) const {
    DiskFiles disk;
    Manifest earlier;
    if (disk.is_file(manifest_path())) check_is_same_asset(earlier = read_manifest(manifest_path()));
    decltype(Manifest::files) shared;
    WorkRam ram;
    ram.add(compilation.claims);
    const bool takes_ram = ram.own > 0;
    for (auto& [path, manifest] : other_manifests()) {
        check_claims(compilation.claims, manifest.claims, path);
        ram.add(manifest.claims);
        shared.merge(manifest.files);
    }
    if (takes_ram && !ram.overlays.empty())
        compilation.artifacts[gbc::overlay_file] = gbc::overlay_source(ram.overlays);
    if (const std::int64_t work_ram = ram.total() + compilation.library_ram;
        takes_ram && work_ram > gbc::game_work_ram) {
        throw Error(fmt::format("{}: its exports would need {} bytes of work RAM, and there are {}", folder_.string(),
                                work_ram, gbc::game_work_ram),
                    "pass --overlay to those that are never shown together, or list them all as the [assets] of one "
                    "project file");
    }

    earlier.assets.push_back(name_);
    const auto is_ours = [&](const fs::path& name) {
        return std::ranges::any_of(earlier.assets,
                                   [&](const std::string& asset) { return is_named_by_export(name, asset); });
    };
    for (const auto& [name, checksum] : earlier.files) {
        if (compilation.artifacts.contains(name) || shared.contains(name) || !disk.is_file(folder_ / name)) continue;
        if (is_ours(name) && !is_behind_link(name) && (!checksum || is_as_written(name, checksum))) {
            outcome.stale_files.push_back(folder_ / name);
        } else {
            outcome.report.say(
                "kept", (folder_ / name).string() + ", which is no longer needed but is not as Lambent wrote it");
        }
    }
    Manifest manifest = identity_;
    manifest.claims = std::move(compilation.claims);
    manifest.assets = std::move(compilation.assets);
    for (auto& [name, bytes] : compilation.artifacts) {
        const fs::path path = folder_ / name;
        const auto& listing =
            earlier.files.contains(name) || !name.string().starts_with("lambent") ? earlier.files : shared;
        const auto listed = listing.find(name);
        if (disk.exists(path) && disk.read(path) != bytes &&
            (listed == listing.end() || (is_behind_link(name) && !is_as_written(name, listed->second)))) {
            throw Error(path.string() + ": is in the way, and is not from this export",
                        "move it, or choose another --name or folder");
        }
        manifest.files[name] = checksum_of(bytes);
        outcome.add(path, std::move(bytes));
    }
    outcome.keeps_unchanged = true;
    outcome.add(manifest_path(), encode_manifest(manifest));
}

}  // namespace lambent
