#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/scene.h"
#include "import/import_log.h"
#include "project/input_options.h"

namespace lambent {

// An input as far as it can be made without knowing the light or the engine: a model, or views.
struct LoadedInput {
    Scene scene;
    Subject subject;
    std::vector<Finish> stated_finishes;  // for each of a model's materials, what settings for parts say of it
};

// Keeps the last input that was loaded, for a client that compiles again and again. One compile may use it at a time.
class InputCache {
public:
    enum class Form { scene, views, shadowed_views };
    // All that a load depends on, but for its files.
    struct Key {
        std::vector<std::filesystem::path> inputs;
        InputOptions options;
        Form form = Form::views;

        bool operator==(const Key&) const = default;
    };

    InputCache();
    ~InputCache();

    // Calls `load`, unless the last call had this key and all that it read or looked for is as it was. Either way, the
    // log hears what the load said, and its files are asked for all that the load asked for.
    LoadedInput get(const Key& key, const ImportLog& log, const std::function<LoadedInput(const ImportLog&)>& load);

private:
    class RecordedFiles;
    struct Entry;
    std::unique_ptr<Entry> last_;
};

}  // namespace lambent
