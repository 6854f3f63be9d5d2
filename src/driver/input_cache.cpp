#include "driver/input_cache.h"
#include "import/text.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <string_view>

namespace lambent {

// Passes each question on to other files, and records the answer. Contents are compared and dates are not, so a file
// that is saved again as it was changes nothing.
class InputCache::RecordedFiles : public Files {
public:
    explicit RecordedFiles(Files& source) : source_(&source) {}

    bool is_matched_by(Files& source) {
        source_ = &source;
        return std::ranges::all_of(statuses_,
                                   [&](const auto& known) {
                                       const Status now = ask_status(known.first);
                                       return now.kind == known.second.kind && now.size == known.second.size;
                                   }) &&
               std::ranges::all_of(listings_,
                                   [&](const auto& known) { return source.list(known.first) == known.second; }) &&
               std::ranges::all_of(hashes_, [&](const auto& known) {
                   return hash_of(source.read_start(known.first.first, known.first.second)) == known.second;
               });
    }

protected:
    Status status(const Path& path) const override { return record(statuses_, path, ask_status(path)); }
    std::vector<Path> names_in(const Path& folder) const override {
        return record(listings_, folder, source_->list(folder));
    }
    Bytes contents(const Path& path, std::size_t count) const override {
        Bytes bytes = source_->read_start(path, count);
        record(hashes_, std::pair(path, count), hash_of(bytes));
        return bytes;
    }

private:
    static std::size_t hash_of(const Bytes& bytes) { return std::hash<std::string_view>()(as_text(bytes)); }

    Status ask_status(const Path& path) const {
        if (source_->is_file(path)) return {Kind::file, source_->size(path)};
        if (source_->is_folder(path)) return {Kind::folder};
        return {source_->exists(path) ? Kind::other : Kind::missing};
    }

    // The first answer stays, so a file that changes during a load does not match afterwards.
    template <class Question, class Answer>
    Answer record(std::map<Question, Answer>& answers, const Question& question, Answer answer) const {
        const std::scoped_lock lock(answers_mutex_);
        answers.emplace(question, answer);
        return answer;
    }

    Files* source_;
    mutable std::mutex answers_mutex_;
    mutable std::map<Path, Status> statuses_;
    mutable std::map<Path, std::vector<Path>> listings_;
    mutable std::map<std::pair<Path, std::size_t>, std::size_t> hashes_;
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
