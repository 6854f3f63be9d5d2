#include "cli/export_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "base/error.h"
#include "process/disk_files.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view list_extension = ".lambent";
constexpr std::uintmax_t largest_exported_file = 256 << 20;

struct ExportList {
    std::set<fs::path> files;
    std::vector<Claim> claims;
};

ExportList read_export_list(const fs::path& path) {
    const Bytes bytes = DiskFiles().read(path, largest_exported_file);
    std::istringstream lines(std::string(bytes.begin(), bytes.end()));
    ExportList list;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string kind, name;
        Claim claim;
        words >> kind;
        if (kind == "file" && words >> name) list.files.insert(name);
        if (kind == "claim" && std::getline(words >> claim.first >> claim.last >> std::ws, claim.what, '.')) {
            list.claims.push_back(claim);
        }
    }
    return list;
}

Bytes export_list_bytes(const Artifacts& files, std::span<const Claim> claims) {
    std::string text = "# What lambent export wrote here, and may replace. Keep this with those files.\n";
    for (const auto& file : files) text += fmt::format("file {}\n", file.first.generic_string());
    for (const Claim& claim : claims) text += fmt::format("claim {} {} {}.\n", claim.first, claim.last, claim.what);
    return to_bytes(text);
}

void check_claims(std::span<const Claim> ours, std::span<const Claim> theirs, const fs::path& their_list) {
    for (const Claim& our : ours) {
        for (const Claim& their : theirs) {
            if (our.pool || our.what != their.what || our.first > their.last || their.first > our.last) continue;
            throw Error(fmt::format("{}: that export has {} {} to {}, and this one needs {} to {}", their_list.string(),
                                    our.what, their.first, their.last, our.first, our.last),
                        "share them out with --first-tile, --vram-bank, --palettes and --at, or pass --overlay if the "
                        "two are never shown together");
        }
    }
}

void check_pools(std::span<const Claim> ours, std::span<const Claim> theirs, const fs::path& folder) {
    for (const Claim& our : ours) {
        int total = our.last;
        for (const Claim& their : theirs) total += their.what == our.what ? their.last : 0;
        if (!our.pool || total <= our.pool) continue;
        throw Error(fmt::format("{}: its exports would need {} {}, and there are {}", folder.string(), total, our.what,
                                our.pool),
                    "make some smaller, or give them --engine palette");
    }
}

bool stays_inside(const fs::path& name) { return !name.has_root_path() && std::ranges::count(name, "..") == 0; }

}  // namespace

fs::path export_list_path(const fs::path& folder, const std::string& symbol) {
    return folder / (symbol + std::string(list_extension));
}

void add_export(const fs::path& folder, const std::string& symbol, Artifacts files, std::span<const Claim> claims,
                Outcome& outcome) {
    const fs::path own_list = export_list_path(folder, symbol);
    std::set<fs::path> ours, others;
    std::vector<Claim> claimed;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
        const fs::path& path = entry.path();
        if (path.extension() != list_extension) continue;
        ExportList list = read_export_list(path);
        (path == own_list ? ours : others).merge(list.files);
        if (path == own_list) continue;
        check_claims(claims, list.claims, path);
        claimed.insert(claimed.end(), list.claims.begin(), list.claims.end());
    }
    check_pools(claims, claimed, folder);
    for (const fs::path& name : ours) {
        if (!files.contains(name) && !others.contains(name) && stays_inside(name)) {
            outcome.stale_files.push_back(folder / name);
        }
    }
    outcome.keeps_unchanged = true;
    outcome.add(own_list, export_list_bytes(files, claims));
    for (const auto& [name, bytes] : files) {
        const fs::path path = folder / name;
        const bool listed = ours.contains(name) || (others.contains(name) && name.string().starts_with("lambent"));
        if (!listed && exists(path) && DiskFiles().read(path, largest_exported_file) != bytes) {
            throw Error(path.string() + ": is in the way, and is not from this export",
                        "move it, or choose another --name or folder");
        }
    }
    for (auto& file : files) outcome.artifacts.emplace(folder / file.first, std::move(file.second));
}

}  // namespace lambent
