#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "manual/manual.h"
#include "project/project.h"

namespace lambent {
namespace {

std::vector<Flag> flags_of(const Command& command) {
    std::vector<Flag> flags = command.flags;
    flags.push_back({"output", "FILE", command.output_help});
    flags.push_back({"help", "", "Describe this command"});
    if (!command.targets) return flags;
    for (const OptionGroup& group : project_options()) {
        for (const Option& option : group.options) {
            if (option.scope.takes(only::targets, command.targets))
                flags.push_back({option.name, option.value_name, option.help});
        }
    }
    return flags;
}

// The words that a flag takes, between spaces; empty unless it takes one of a few.
std::string choices_of(const Flag& flag) {
    std::vector<std::string> words;
    if (flag.value_name.find('|') != std::string_view::npos && flag.value_name[0] >= 'a') {
        std::string listed(flag.value_name);
        std::ranges::replace(listed, '|', ' ');
        return listed;
    }
    for (const OptionGroup& group : project_options()) {
        for (const Option& option : group.options) {
            if (option.name == flag.name && option.help == flag.help) words = option.choices();
        }
    }
    return fmt::to_string(fmt::join(words, " "));
}

// In single quotes, which all three shells join to an escaped one outside them.
std::string shell_word(std::string_view text) {
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
    return word + "'";
}

std::string zsh_specification(const Flag& flag) {
    std::string help;
    for (const char letter : flag.help) help += letter == ']' ? "\\]" : std::string(1, letter);
    if (flag.value_name.empty()) return shell_word(fmt::format("--{}[{}]", flag.name, help));
    const std::string choices = choices_of(flag);
    const std::string action = flag.value_name == "FILE" ? "_files" : choices.empty() ? " " : "(" + choices + ")";
    return shell_word(fmt::format("--{}=[{}]:{}:{}", flag.name, help, flag.value_name, action));
}

}  // namespace

std::string bash_completion(std::span<const Command> commands) {
    std::string names, values, flags;
    for (const Command& command : commands) {
        names += fmt::format("{} ", command.name);
        flags += fmt::format("        {}:*:-*) words='-o", command.name);
        for (const Flag& flag : flags_of(command)) {
            flags += fmt::format(" --{}", flag.name);
            if (flag.value_name.empty() || flag.value_name == "FILE") continue;
            values += fmt::format("        {}:--{}:*) words='{}' ;;\n", command.name, flag.name, choices_of(flag));
        }
        flags += "' ;;\n";
    }
    return fmt::format(R"sh(_lambent() {{
    local words place="${{COMP_WORDS[1]}}:$3:$2"
    [ "$COMP_CWORD" -gt 1 ] || place=first
    case $place in
        first) words='{}--help --version' ;;
{}{}        *) compopt -o default 2>/dev/null ;;
    esac
    COMPREPLY=($(compgen -W "$words" -- "$2"))
}}
complete -F _lambent lambent
)sh",
                       names, values, flags);
}

std::string zsh_completion(std::span<const Command> commands) {
    std::string names, cases;
    for (const Command& command : commands) {
        names += fmt::format("    {}\n", shell_word(fmt::format("{}:{}", command.name, command.help)));
        cases += fmt::format("    {}) _arguments '*:input:_files' '-o[The output]:FILE:_files'", command.name);
        for (const Flag& flag : flags_of(command)) cases += " \\\n        " + zsh_specification(flag);
        cases += " ;;\n";
    }
    return fmt::format(R"sh(#compdef lambent
local -a names=(
{})
if (( CURRENT == 2 )); then
    _describe command names
    return
fi
shift words
(( CURRENT-- ))
case $words[1] in
{}esac
)sh",
                       names, cases);
}

std::string fish_completion(std::span<const Command> commands) {
    std::string script;
    for (const Command& command : commands) {
        script += fmt::format("complete -c lambent -f -n __fish_use_subcommand -a {} -d {}\n", command.name,
                              shell_word(command.help));
        for (const Flag& flag : flags_of(command)) {
            const std::string value = flag.value_name == "FILE" ? " -r" : " -x -a " + shell_word(choices_of(flag));
            script += fmt::format("complete -c lambent -n '__fish_seen_subcommand_from {}' -l {}{}{} -d {}\n",
                                  command.name, flag.name, flag.name == "output" ? " -s o" : "",
                                  flag.value_name.empty() ? "" : value, shell_word(flag.help));
        }
    }
    return script;
}

}  // namespace lambent
