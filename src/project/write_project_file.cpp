#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <sstream>
#include <utility>

#include "project/part_keys.h"
#include "project/project_file.h"

namespace lambent {
namespace {

std::string toml_string(const std::string& text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    return out.str();
}

// Whole numbers and switches go bare; "000123" is a colour, so it keeps its quotes.
std::string toml_value(const std::string& text) {
    const bool is_number = !text.empty() && text.size() < 6 && text.find_first_not_of("0123456789") == text.npos &&
                           (text[0] != '0' || text.size() == 1);
    return is_number || text == "true" || text == "false" ? text : toml_string(text);
}

}  // namespace

std::string write_project_file(const std::vector<std::filesystem::path>& inputs, only::Cases input_kind,
                               const Settings& settings, const std::vector<std::string>& parts) {
    std::vector<std::string> quoted;
    quoted.reserve(inputs.size());
    for (const auto& input : inputs) quoted.push_back(toml_string(input.generic_string()));
    std::string text = fmt::format(
        "# A Lambent project. Build it with: lambent build THIS_FILE -o game.gbc\n"
        "# Each key is the flag of the same name, and a flag overrides it. Paths start from this file's folder.\n\n"
        "format = {}\ninput = {}\n",
        project_format, quoted.size() == 1 ? quoted[0] : fmt::format("[{}]", fmt::join(quoted, ", ")));
    for (const OptionGroup& group : project_options()) {
        std::string heading = fmt::format("\n# ---- {} ----\n", group.heading);
        for (const Option& option : group.options) {
            if (!option.scope.takes(only::inputs, input_kind)) continue;
            text += fmt::format("{}\n# {}\n", std::exchange(heading, ""), help_with_scope(group, option));
            const auto set = settings.find(option.name);
            if (set != settings.end()) {
                text += fmt::format("{} = {}\n", option.name, toml_value(set->second));
            } else {
                const std::string example(option.value_name.empty() ? "true" : option.value_name);
                text += fmt::format("# {} = {}\n", option.name, toml_value(example));
            }
        }
    }
    text +=
        "\n# ---- Parts ----\n\n# Under the heading of a material or an object, such as [parts.\"Name\"], write any "
        "of:\n";
    for (const PartKey& key : part_keys()) {
        text += fmt::format("# {:<20} # {}\n", fmt::format("{} = {}", key.name, key.example), key.help);
    }
    for (const std::string& part : parts) text += fmt::format("\n[parts.{}]\n", toml_string(part));
    return text;
}

}  // namespace lambent
