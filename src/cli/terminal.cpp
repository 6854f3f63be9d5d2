#include "cli/terminal.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "process/system.h"

namespace lambent {
namespace {

// Messages quote names from the user's files, which must not steer the terminal.
std::string printable(std::string_view text) {
    std::string shown;
    for (const unsigned char letter : text) {
        const bool is_control = (letter < ' ' && letter != '\n' && letter != '\t') || letter == 0x7F;
        shown += is_control ? fmt::format("\\x{:02x}", letter) : std::string(1, static_cast<char>(letter));
    }
    return shown;
}

}  // namespace

Terminal Terminal::standard() {
    const bool interactive = is_terminal(stderr);
    const char* no_color = std::getenv("NO_COLOR");
    return {std::cout, std::cerr, interactive, interactive && !(no_color && *no_color)};
}

void Terminal::print_summary(const Report& report) const {
    std::size_t width = 0;
    for (const auto& [label, text] : report.lines) width = std::max(width, label.size());
    for (const auto& [label, text] : report.lines) out << fmt::format("{:>{}}  {}\n", label, width, printable(text));
    out.flush();
}

void Terminal::print_error(const Error& error) const {
    constexpr int red = 31, cyan = 36;
    const auto label = [&](const char* text, int color) {
        return has_color ? fmt::format("\033[1;{}m{}\033[0m", color, text) : text;
    };
    err << label("error:", red) << ' ' << printable(error.what()) << '\n';
    if (!error.help().empty()) err << "  " << label("help:", cyan) << ' ' << printable(error.help()) << '\n';
}

}  // namespace lambent
