#pragma once

#include "base/progress.h"
#include "gbc/engines/job.h"
#include "gbc/hosts/game/game_host.h"
#include "sm83/printer.h"

namespace lambent::gbc {

enum class Toolchain { gbdk, rgbds };

// GBDK keeps bank 255 as the mark for its packer.
constexpr int last_game_bank = 254;

// A symbol, after its offset in the RAM that a game's assets share.
using RamName = std::pair<int, std::string>;

// The palettes that an export of this will claim.
Claim::Kind palette_kind(const Project& project);
bool can_share_palettes(const Project& project);

// A subject, compiled for a game and sorted into the modules that its source files will hold.
class ExportProgram {
public:
    // The subject must outlive this. Every name of the object's starts with `name`, which must be a symbol.
    ExportProgram(const Subject& subject, const Project& project, std::shared_ptr<const Environment> environment,
                  std::string name, Toolchain tools, const Progress& progress = ignore_progress);
    ExportProgram(const ExportProgram&) = delete;
    ExportProgram& operator=(const ExportProgram&) = delete;

    const std::string symbol;
    const Toolchain toolchain;
    Job job;
    Program program;
    Library library;
    Footprint footprint;
    BuiltEngine engine;
    VblankCost vblank;  // of its slowest picture, with everything
    bool works_at_single_speed = false;
    HostCycles library_cycles;
    Label init;
    std::optional<Claim> shared_ram;  // its part, if it is an asset of a whole game or an overlay

    // The library, which is the same for every object; the object's RAM and its part of bank 0; then its banks.
    std::vector<sm83::Module> modules;

    int bank_count() const { return static_cast<int>(modules.size()) - 2; }
    // Of the modules from `first` on.
    int size_of(Region region, std::size_t first = 1) const;
    int library_size(Region region) const { return size_of(region, 0) - size_of(region); }
    std::vector<RamName> ram_names() const;
    std::string init_summary() const;
    // With GBDK and no bank packer: where its own banks start.
    std::optional<int> first_bank() const;

private:
    void note_constants(const GameHost& host);
    void add_library_module();
    void place_in_shared_ram(int size);
    int overlay_number() const;
    void sort_into_modules(const GameHost& host);
    void check_time() const;
    void check_sizes() const;
};

// Of the RAM that the overlays with this number share.
std::string overlay_block_name(int number);

}  // namespace lambent::gbc
