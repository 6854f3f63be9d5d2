#include <unistd.h>

#include <iostream>
#include <optional>
#include <sstream>

#include "cli/program.h"
#include "cli/terminal_progress.h"

int main(int argc, char** argv) {
    std::optional<lambent::TerminalProgress> line;
    if (isatty(STDERR_FILENO)) line.emplace(std::cerr, std::chrono::milliseconds(700));
    // Held back until the progress line has been wiped.
    std::ostringstream out;
    std::ostringstream err;
    const int exit_code =
        lambent::run_program({argv + 1, argv + argc}, out, err, [&](std::string_view stage, double done) {
            if (line) line->update(stage, done);
        });
    line.reset();
    std::cout << out.str();
    std::cerr << err.str();
    return exit_code;
}
