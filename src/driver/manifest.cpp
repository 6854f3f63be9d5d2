#include "driver/manifest.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/error.h"

namespace lambent {
namespace {

using Json = nlohmann::ordered_json;
using Kind = Claim::Kind;

constexpr int manifest_format = 1;
constexpr std::pair<Kind, std::string_view> kind_names[]{{Kind::tiles, "tiles"},
                                                         {Kind::cells, "cells"},
                                                         {Kind::backdrop_cells, "backdrop cells"},
                                                         {Kind::background_palettes, "background palettes"},
                                                         {Kind::sprite_palettes, "sprite palettes"},
                                                         {Kind::rom_banks, "ROM banks"},
                                                         {Kind::work_ram, "bytes of work RAM"},
                                                         {Kind::overlay_ram, "bytes of overlaid work RAM"}};

Error damaged_manifest(const std::string& name, std::string_view fault) {
    return Error(fmt::format("{}: {}", name, fault),
                 "restore it, or delete it with its export's files and export again");
}

Kind kind_named(std::string_view text, const std::string& name) {
    const auto* found = std::ranges::find(kind_names, text, &std::pair<Kind, std::string_view>::second);
    if (found == std::end(kind_names))
        throw damaged_manifest(name, fmt::format("it claims '{}', which is unknown", text));
    return found->first;
}

// The format with no version gave a claim in words.
Claim claim_from_words(int first, int last, const std::string& words, const std::string& name) {
    unsigned place = 0, detail = 0x8800;
    if (std::sscanf(words.c_str(), "VRAM bank %u's $%X", &place, &detail) > 0) {
        return {Kind::tiles, first, last, static_cast<int>(detail), static_cast<int>(place)};
    }
    if (std::sscanf(words.c_str(), "map $%X's row %u", &place, &detail) == 2) {
        const bool is_behind = words.find("behind") != std::string::npos;
        return {is_behind ? Kind::backdrop_cells : Kind::cells, first, last, static_cast<int>(place + 32 * detail)};
    }
    return {kind_named(words, name), first, last};
}

Manifest decode_unversioned(const std::string& text, const std::string& name) {
    std::istringstream lines(text);
    Manifest manifest;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string kind, rest;
        int first = 0, last = 0;
        words >> kind;
        if (kind == "file" && words >> rest) manifest.files.try_emplace(rest);
        if (kind == "claim" && std::getline(words >> first >> last >> std::ws, rest, '.')) {
            manifest.claims.push_back(claim_from_words(first, last, rest, name));
        }
    }
    manifest.is_for_n64 = manifest.files.contains("lambent.mk");
    return manifest;
}

Manifest decode_json(const Json& json, const std::string& name) {
    if (json.at("format") != manifest_format) {
        throw Error(
            fmt::format("{}: this Lambent reads format {}, not {}", name, manifest_format, json.at("format").dump()),
            "update Lambent");
    }
    Manifest manifest{json.at("console") == "n64", json.at("source").get<std::string>(), json.value("project", "")};
    for (const auto& file : json.at("files").items()) manifest.files[file.key()] = file.value().get<std::uint32_t>();
    for (const Json& claim : json.at("claims")) {
        manifest.claims.push_back({kind_named(claim.at("kind").get<std::string>(), name), claim.at("first"),
                                   claim.at("last"), claim.value("address", 0), claim.value("bank", 0)});
    }
    manifest.assets = json.value("assets", std::vector<std::string>{});
    return manifest;
}

}  // namespace

std::uint32_t checksum_of(const Bytes& bytes) {
    Bytes kept = bytes;
    std::erase(kept, '\r');
    return crc32_z(0, kept.data(), kept.size());
}

Bytes encode_manifest(const Manifest& manifest) {
    Json json{{"note", "What lambent export wrote here, and may replace. Keep this with those files."},
              {"format", manifest_format},
              {"console", manifest.is_for_n64 ? "n64" : "gbc"},
              {"source", manifest.source.generic_string()}};
    if (!manifest.project_file.empty()) json["project"] = manifest.project_file.generic_string();
    if (!manifest.assets.empty()) json["assets"] = manifest.assets;
    Json& files = json["files"] = Json::object();
    for (const auto& [path, checksum] : manifest.files) files[path.generic_string()] = checksum.value_or(0);
    Json& claims = json["claims"] = Json::array();
    for (const Claim& claim : manifest.claims) {
        const auto* named = std::ranges::find(kind_names, claim.kind, &std::pair<Kind, std::string_view>::first);
        Json& entry = claims.emplace_back(Json{{"kind", named->second}, {"first", claim.first}, {"last", claim.last}});
        if (claim.address) entry["address"] = claim.address;
        if (claim.kind == Kind::tiles) entry["bank"] = claim.bank;
    }
    return to_bytes(json.dump(1, '\t', false, Json::error_handler_t::replace) + '\n');
}

Manifest decode_manifest(const Bytes& bytes, const std::string& name) {
    const std::string text(bytes.begin(), bytes.end());
    if (text.find('{') == std::string::npos) return decode_unversioned(text, name);
    try {
        return decode_json(Json::parse(text), name);
    } catch (const Json::exception& fault) {
        throw damaged_manifest(name, fault.what());
    }
}

}  // namespace lambent
