#include "gbc_support/built.h"

#include <stdexcept>

#include "cli/load_input.h"

namespace lambent::test {

Built::Built(Subject made_from, const Flags& flags, std::shared_ptr<const Environment> lit_by)
    : subject(std::move(made_from)), environment(std::move(lit_by)) {
    Outcome unused;
    project = load_project({.inputs = {"views"}, .flags = flags}, unused);
    rom = gbc::build_rom(subject, project, environment, report);
}

double figure_in(const Report& report, const std::string& key) {
    for (const auto& [name, value] : report.figures) {
        if (name != key) continue;
        const auto* whole = std::get_if<std::int64_t>(&value);
        return whole ? static_cast<double>(*whole) : std::get<double>(value);
    }
    throw std::out_of_range("the report has no " + key);
}

Subject load_views(const std::filesystem::path& input, const Flags& flags) {
    const Request request{.inputs = {input}, .flags = flags};
    Outcome unused;
    return load_subject(load_project(request, unused), request, unused);
}

}  // namespace lambent::test
