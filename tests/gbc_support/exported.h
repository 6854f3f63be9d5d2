#pragma once

#include "gbc/export/export.h"
#include "gbc_support/built.h"
#include "process/process.h"

namespace lambent::test {

// A subject, and the export that these flags make of it.
struct Exported {
    Exported(Subject made_from, const Flags& flags, const std::string& name = "thing",
             gbc::Toolchain tools = gbc::Toolchain::gbdk, std::shared_ptr<const Environment> environment = nullptr);

    // From a project file.
    Exported(const std::filesystem::path& file, const Flags& flags, const std::string& name, gbc::Toolchain tools);

    Artifacts files() const;
    // The part of a screen that shows this object must equal its prediction. `corner` is where its image's top left
    // corner is. Leaves that part in `expected`.
    void paint(const gbc::Pose& pose, glm::ivec2 corner, Screenshot& expected) const;

    Subject subject;
    gbc::ExportProgram exported;
};

// A ROM and its symbols, without C's underscores, from SDCC alone. The exports need --first-bank.
gbc::Rom build_with_sdcc(const std::filesystem::path& main, const Artifacts& exports);
// What `lambent export` makes of a project file, for build_with_sdcc.
Artifacts export_project(const std::filesystem::path& file);
// The first section whose bytes in this ROM are not what Lambent's own encoder gives for its addresses, if any.
std::string encoding_difference(const gbc::ExportProgram& exported, const gbc::Rom& rom);
// Reads what sdldgb and rgblink write.
std::string symbols_from_noi(const Bytes& noi);
std::string symbols_from_sym(const Bytes& sym);

std::filesystem::path source_path(const std::string& name);

}  // namespace lambent::test
