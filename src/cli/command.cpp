#include "cli/command.h"

#include "base/error.h"
#include "base/names.h"
#include "driver/load_project.h"

namespace lambent {

std::optional<std::string> Request::flag(std::string_view name) const {
    const auto found = flags.find(name);
    return found == flags.end() ? std::nullopt : std::optional(found->second);
}

std::string Request::output_extension() const { return extension_of(output); }

Project Request::project(Files& files, Target target) const {
    Project loaded = load_project(files, inputs, flags, is_among(target, only::gbc_exports));
    loaded.target = target;
    return loaded;
}

void Outcome::add(const std::filesystem::path& path, Bytes bytes) {
    const auto resolved = [](const auto& name) { return weakly_canonical(std::filesystem::absolute(name)); };
    if (!places.insert(resolved(path)).second)
        throw UsageError(path.string() + ": two outputs have this name", "give each its own");
    artifacts.emplace(path, std::move(bytes));
}

}  // namespace lambent
