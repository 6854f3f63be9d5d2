#pragma once

#include "base/progress.h"
#include "gbc/engines/job.h"
#include "gbc/hosts/game/game_host.h"
#include "sm83/printer.h"

namespace lambent::gbc {

enum class Toolchain { gbdk, rgbds };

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

    // The library, which is the same for every object; the object's RAM and its part of bank 0; then its banks.
    std::vector<sm83::Module> modules;

    int bank_count() const { return static_cast<int>(modules.size()) - 2; }
    // Of the modules from `first` on.
    int size_of(Region region, std::size_t first = 1) const;

private:
    void note_constants(const GameHost& host);
    const sm83::Section& write_home(Label init);
    void sort_into_modules(const GameHost& host, std::size_t first_section);
    void check_time() const;
    void check_sizes() const;
};

}  // namespace lambent::gbc
