#pragma once

#include <map>
#include <memory>

#include "gbc/build.h"

namespace lambent::test {

using Flags = std::map<std::string, std::string, std::less<>>;
using Screenshot = Grid<gbc::Color15>;

// A subject, and the ROM that these flags make of it.
struct Built {
    Built(Subject made_from, const Flags& flags, std::shared_ptr<const Environment> lit_by = nullptr);
    Built(const Built&) = delete;
    Built& operator=(const Built&) = delete;

    double figure(const std::string& key) const { return report.number(key); }

    Subject subject;
    Project project;
    std::shared_ptr<const Environment> environment;
    Report report;
    gbc::Rom rom;
};

// The views that the command line would read.
Subject load_views(const std::filesystem::path& input, const Flags& flags);

}  // namespace lambent::test
