#include "cli/watch.h"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>
#include <set>
#include <thread>

#include "process/disk_files.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

// Polling sees a file that was replaced as surely as one that was rewritten, on any system and on network drives.
constexpr auto polling_time = std::chrono::milliseconds(50);

// How a file or folder stands. One that is missing has a stamp too.
struct Stamp {
    fs::file_time_type time;
    std::uintmax_t size = 0;
    std::set<fs::path> entries;  // stand for a folder's time, which our own output would change

    bool operator==(const Stamp&) const = default;
};

Stamp stamp_of(const fs::path& path) {
    std::error_code absent;
    if (!fs::is_directory(path, absent)) return {fs::last_write_time(path, absent), fs::file_size(path, absent)};
    Stamp stamp;
    for (fs::directory_iterator entry(path, absent), end; entry != end; entry.increment(absent)) {
        if (!entry->path().filename().string().starts_with('.')) stamp.entries.insert(entry->path());
    }
    return stamp;
}

// The files that a build read or looked for, as they were before it read them.
class WatchedFiles {
public:
    explicit WatchedFiles(const std::vector<fs::path>& paths) {
        for (const fs::path& path : paths) stamps_[path] = stamp_of(path);
    }

    // Whether any has changed since the last look.
    bool look() {
        bool changed = false;
        for (auto& [path, stamp] : stamps_) {
            Stamp now = stamp_of(path);
            changed |= now != stamp;
            stamp = std::move(now);
        }
        return changed;
    }

    void follow(const Files& files, const Outcome& outcome, fs::file_time_type build_start) {
        std::set<fs::path> paths = files.were_read();
        paths.merge(files.were_sought());
        std::map<fs::path, Stamp> stamps;
        for (const fs::path& path : paths) {
            const Stamp now = stamp_of(path);
            const auto known = stamps_.find(path);
            const bool saved_meanwhile = now.time >= build_start && now.time <= fs::file_time_type::clock::now();
            Stamp& stamp = stamps[path] = known != stamps_.end() ? known->second : saved_meanwhile ? Stamp{} : now;
            for (const fs::path& entry : now.entries) {
                if (!stamp.entries.contains(entry) && is_output(entry, outcome)) stamp.entries.insert(entry);
            }
        }
        stamps_ = std::move(stamps);
    }

private:
    static bool is_output(const fs::path& path, const Outcome& outcome) {
        std::error_code absent;
        return std::ranges::any_of(outcome.artifacts,
                                   [&](const auto& output) { return fs::equivalent(path, output.first, absent); });
    }

    std::map<fs::path, Stamp> stamps_;
};

// Returns true once files have changed and have then stood still, or false at the deadline.
bool wait_for_save(WatchedFiles& files, Clock::time_point deadline) {
    for (bool changed = false; changed || Clock::now() < deadline;) {
        std::this_thread::sleep_for(polling_time);
        const bool changing = files.look();
        if (changed && !changing) return true;
        changed |= changing;
    }
    return false;
}

}  // namespace

void watch(const Request& request, const std::function<Outcome(Files&)>& build, const Terminal& terminal) {
    WatchedFiles files(request.inputs);
    std::string last_failure;
    for (bool first = true, saved = true;; first = false) {
        const auto start = Clock::now();
        auto next_try = Clock::time_point::max();
        const auto file_start = fs::file_time_type::clock::now();
        DiskFiles disk;
        try {
            const Outcome outcome = build(disk);
            files.follow(disk, outcome, file_start);
            const std::size_t count = disk.were_read().size();
            terminal.print_summary(outcome.report);
            terminal.out << fmt::format("built in {:.2f} s; watching {} file{} until Ctrl-C\n\n",
                                        std::chrono::duration<double>(Clock::now() - start).count(), count,
                                        count == 1 ? "" : "s");
        } catch (const Error& error) {
            if (first && dynamic_cast<const UsageError*>(&error)) throw;
            if (saved || error.what() != last_failure) {
                terminal.print_error(error);
                terminal.out << still_watching;
            }
            last_failure = error.what();
            files.follow(disk, {}, file_start);
            // The cause may be outside those files, such as a full disk. Trying again takes 5% of the time.
            next_try = Clock::now() + std::max<Clock::duration>(std::chrono::seconds(1), 20 * (Clock::now() - start));
        }
        terminal.out.flush();
        saved = wait_for_save(files, next_try);
    }
}

}  // namespace lambent
