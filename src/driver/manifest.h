#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/artifacts.h"
#include "base/claim.h"

namespace lambent {

constexpr std::string_view manifest_extension = ".lambent";

// What an export keeps in NAME.lambent, beside its files. Paths start from that folder.
struct Manifest {
    bool is_for_n64 = false;
    // Its first input, and the project file that named it, if any. The format with no version has neither.
    std::filesystem::path source, project_file;
    // With the checksum of each, which the format with no version lacks too.
    std::map<std::filesystem::path, std::optional<std::uint32_t>> files;
    std::vector<Claim> claims;
    std::vector<std::string> assets;  // of a whole game, whose files have their names
};

// It ignores carriage returns, which version control adds and removes.
std::uint32_t checksum_of(const Bytes& bytes);

Bytes encode_manifest(const Manifest& manifest);
// Reads every released format. Throws an Error that starts with `name`.
Manifest decode_manifest(const Bytes& bytes, const std::string& name);

}  // namespace lambent
