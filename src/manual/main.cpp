#include <iostream>

#include "cli/program.h"
#include "cli/write_files.h"
#include "manual/manual.h"

int main(int argc, char** argv) {
    using namespace lambent;
    if (argc != 3) {
        std::cerr << "usage: make_manual SHARE_FOLDER VERSION\n";
        return exit_usage;
    }
    const std::filesystem::path share = argv[1];
    const std::vector<Command> commands = all_commands();
    write_files({{share / "man/man1/lambent.1", to_bytes(man_page(commands, argv[2]))},
                 {share / "bash-completion/completions/lambent", to_bytes(bash_completion(commands))},
                 {share / "zsh/vendor-completions/_lambent", to_bytes(zsh_completion(commands))},
                 {share / "fish/vendor_completions.d/lambent.fish", to_bytes(fish_completion(commands))}},
                {});
}
