#pragma once

#include "gbc/engines/compiled/coding.h"
#include "gbc/engines/shared/shades/curves.h"
#include "gbc/hosts/host.h"

namespace lambent::gbc {

// Curves as the console works them out, for run entries. Spans are straight lines, so they cannot follow them.
class CurveTables {
public:
    explicit CurveTables(const Curves& curves);

    // An environment's values; or for each gloss, a page of falloffs as logarithms and a page of what they add.
    const Bytes& pages() const { return pages_; }
    bool replace_values() const { return curves_->environment() != nullptr; }

    // An entry's value, from its value without curves.
    int apply(const LatticePoint& entry, int gloss, int value, LightAngles light) const;

    // The same on the console, where the pages are at `pages`. Between the two, D and E must be left alone.
    void write_prepare(Code& code, const Host& host, const LatticeWalker& walker) const;
    void write_apply(Code& code, Label pages, const LatticePoint& entry, int gloss, Value value_address) const;

private:
    const Curves* curves_;
    Bytes pages_;
};

}  // namespace lambent::gbc
