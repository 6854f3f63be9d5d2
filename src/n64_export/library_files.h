// The part of runtime/n64 that games compile, embedded when Lambent is built.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace lambent::n64 {

struct LibraryFile {
    std::string_view name;  // within runtime/n64
    std::string_view text;
};

std::span<const LibraryFile> library_files();
// A hash of the headers that describe an export's tables.
std::uint32_t library_format();

}  // namespace lambent::n64
