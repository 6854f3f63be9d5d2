#include "gbc_support/built.h"

#include "cli/load_input.h"

namespace lambent::test {

Built::Built(Subject made_from, const Flags& flags, std::shared_ptr<const Environment> lit_by)
    : subject(std::move(made_from)), environment(std::move(lit_by)) {
    Outcome unused;
    project = load_project({.inputs = {"views"}, .flags = flags}, unused);
    rom = gbc::build_rom(subject, project, environment, report);
}

Subject load_views(const std::filesystem::path& input, const Flags& flags) {
    const Request request{.inputs = {input}, .flags = flags};
    Outcome unused;
    return load_subject(load_project(request, unused), request, unused);
}

}  // namespace lambent::test
