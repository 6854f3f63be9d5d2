#pragma once

#include <iosfwd>
#include <string_view>

#include "base/error.h"
#include "base/report.h"

namespace lambent {

// Where the program speaks.
struct Terminal {
    std::ostream& out;
    std::ostream& err;
    bool shows_progress = false;  // on `err`
    bool has_color = false;       // likewise

    // The standard streams. Colour is for a terminal, unless NO_COLOR is set.
    static Terminal standard();

    void print_summary(const Report& report) const;
    void print_error(const Error& error) const;
};

}  // namespace lambent
