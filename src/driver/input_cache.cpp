#include "driver/input_cache.h"
#include "import/text.h"

#include <algorithm>
#include <mutex>
#include <set>
#include <string_view>
#include <tuple>

namespace lambent {

// Passes each question on to other files, and records the answer. Contents are compared and dates are not, so a file
// that is saved again as it was changes nothing.
class InputCache::RecordedFiles : public Files {
public:
    explicit RecordedFiles(Files& source) : source_(&source) {}

    // It asks in the load's order, so up to the first change it asks for nothing that a new load would not.
    bool is_matched_by(Files& source) {
        source_ = &source;
        return std::ranges::all_of(checks_, [](const Check& is_as_it_was) { return is_as_it_was(); });
    }

protected:
    Status status(const Path& path) const override {
        const Status before = ask_status(path);
        record({Topic::status, path, 0}, [=, this] {
            const Status now = ask_status(path);
            return now.kind == before.kind && now.size == before.size;
        });
        return before;
    }

    std::vector<Path> names_in(const Path& folder) const override {
        std::vector<Path> names = source_->list(folder);
        record({Topic::names, folder, 0}, [=, this] { return source_->list(folder) == names; });
        return names;
    }

    Bytes contents(const Path& path, std::size_t count) const override {
        Bytes bytes = source_->read_start(path, count);
        record({Topic::contents, path, count},
               [=, this, hash = hash_of(bytes)] { return hash_of(source_->read_start(path, count)) == hash; });
        return bytes;
    }

private:
    enum class Topic { status, names, contents };
    using Question = std::tuple<Topic, Path, std::size_t>;  // with a count of bytes
    using Check = std::function<bool()>;

    static std::size_t hash_of(const Bytes& bytes) { return std::hash<std::string_view>()(as_text(bytes)); }

    Status ask_status(const Path& path) const {
        if (source_->is_file(path)) return {Kind::file, source_->size(path)};
        if (source_->is_folder(path)) return {Kind::folder};
        return {source_->exists(path) ? Kind::other : Kind::missing};
    }

    // The first answer stays, so a file that changes during a load does not match afterwards.
    void record(Question question, Check check) const {
        const std::scoped_lock lock(checks_mutex_);
        if (asked_.insert(std::move(question)).second) checks_.push_back(std::move(check));
    }

    Files* source_;
    mutable std::mutex checks_mutex_;
    mutable std::set<Question> asked_;
    mutable std::vector<Check> checks_;
};

struct InputCache::Entry {
    Entry(Key wanted, Files& source) : key(std::move(wanted)), files(source) {}

    Key key;
    RecordedFiles files;
    Report report;
    LoadedInput input;
};

InputCache::InputCache() = default;
InputCache::~InputCache() = default;

LoadedInput InputCache::get(const Key& key, const ImportLog& log,
                            const std::function<LoadedInput(const ImportLog&)>& load) {
    if (!last_ || last_->key != key || !last_->files.is_matched_by(log.files)) {
        last_.reset();
        auto entry = std::make_unique<Entry>(key, log.files);
        entry->input = load({entry->report, entry->files, log.progress});
        last_ = std::move(entry);
    }
    log.report.append(last_->report);
    return last_->input;
}

}  // namespace lambent
