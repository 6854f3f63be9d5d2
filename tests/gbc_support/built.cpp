#include "gbc_support/built.h"

#include "support/loading.h"

namespace lambent::test {

Built::Built(Subject made_from, const Flags& flags, std::shared_ptr<const Environment> lit_by)
    : subject(std::move(made_from)), environment(std::move(lit_by)) {
    project = disk_project("views", flags);
    rom = gbc::build_rom(subject, project, environment, report);
}

Subject load_views(const std::filesystem::path& input, const Flags& flags) {
    return disk_subject(disk_project(input, flags));
}

}  // namespace lambent::test
