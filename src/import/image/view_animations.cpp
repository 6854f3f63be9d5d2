#include "import/image/view_animations.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/names.h"
#include "import/image/sheet_layout.h"

namespace lambent {
namespace {

int total_of(const std::vector<int>& milliseconds) {
    return std::accumulate(milliseconds.begin(), milliseconds.end(), 0);
}

ViewAnimation named_animation(const Subject& subject, const std::string& wanted, const std::string& name) {
    std::vector<std::string> known;
    known.reserve(subject.animations.size());
    for (const ViewAnimation& animation : subject.animations) known.push_back(animation.name);
    auto found = std::ranges::find(known, wanted);
    if (found == known.end())
        found = std::ranges::find_if(known, [&](const std::string& tag) { return is_same_name(tag, wanted); });
    if (found != known.end()) return subject.animations[found - known.begin()];
    if (known.empty()) {
        throw UsageError(name + ": --animation is only for models, and for sheets with tags",
                         "export Aseprite's JSON data beside the sheet, with Tags ticked");
    }
    throw Error(fmt::format("{}: it has no animation called '{}'", name, wanted), suggest_name(wanted, known));
}

}  // namespace

void choose_animation(Subject& subject, std::vector<int> milliseconds, const std::string& name,
                      const InputOptions& options, Report& report) {
    std::vector<std::string> listed;
    listed.reserve(subject.animations.size());
    for (const ViewAnimation& animation : subject.animations) {
        listed.push_back(fmt::format("{} ({} views in {} ms)", animation.name, animation.views.size(),
                                     total_of(animation.milliseconds)));
    }
    if (!listed.empty()) {
        report.say("animations", fmt::format("{}{}", fmt::join(listed, ", "),
                                             !options.animation.empty() ? "; built: " + options.animation
                                             : listed.size() > 1        ? "; --animation chooses one"
                                                                        : ""));
    }
    if (!options.animation.empty()) {
        ViewAnimation chosen = named_animation(subject, options.animation, name);
        check_view_count(name, chosen.views.size());
        std::vector<Surface> views;
        views.reserve(chosen.views.size());
        for (const int view : chosen.views) views.push_back(subject.views[view]);
        subject.views = std::move(views);
        std::iota(chosen.views.begin(), chosen.views.end(), 0);
        milliseconds = chosen.milliseconds;
        subject.animations = {std::move(chosen)};
    }
    if (options.play) {
        subject.views_per_second = *options.play;
    } else if (milliseconds.size() == subject.views.size() && milliseconds.size() > 1) {
        subject.views_per_second =
            1000.F * static_cast<float>(milliseconds.size()) / static_cast<float>(total_of(milliseconds));
        subject.view_milliseconds = std::move(milliseconds);
    }
}

}  // namespace lambent
