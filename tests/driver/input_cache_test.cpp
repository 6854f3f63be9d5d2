#include "driver/input_cache.h"

#include <gtest/gtest.h>

#include <atomic>

#include "driver/compile.h"
#include "driver/load_project.h"
#include "driver/memory_files.h"
#include "small_inputs.h"

namespace lambent::test {
namespace {

class CachedCompiles : public testing::Test {
protected:
    // Compiles with the cache and without, and expects the same of both. Gives whether the model was read.
    bool reads_model(const std::string& input, const Settings& flags, Target target = Target::gbc_rom) {
        MemoryFiles fresh_files(contents), cached_files(contents);
        const auto project = [&](Files& files) {
            Project loaded = load_project(files, {input}, flags);
            loaded.target = target;
            return loaded;
        };
        std::atomic<bool> reads = false;
        const Progress listen = [&](std::string_view stage, double) {
            if (stage == "reading the model" || stage == "rendering views") reads = true;
        };
        const Compilation fresh = compile(project(fresh_files), fresh_files);
        const Compilation cached = compile(project(cached_files), cached_files, listen, &cache_);
        EXPECT_TRUE(cached.artifacts == fresh.artifacts);
        EXPECT_EQ(cached.report.lines, fresh.report.lines);
        EXPECT_EQ(cached_files.were_read(), fresh_files.were_read());
        EXPECT_EQ(cached_files.were_sought(), fresh_files.were_sought());
        return reads;
    }
    void write_project(const std::string& more) {
        contents["p.toml"] = to_bytes("input = 'gem.gltf'\nsize = '16x16'\nviews = 2\n" + more);
    }

    Artifacts contents = small_inputs();

private:
    InputCache cache_;
};

TEST_F(CachedCompiles, AChangeOfLightOrEngineDoesNotLoadAgain) {
    write_project("[parts.Blue]\nhighlight = 0.2\n");
    EXPECT_TRUE(reads_model("p.toml", {{"engine", "direct"}}));
    for (const Settings& flags : {Settings{},
                                  {{"engine", "palette"}},
                                  {{"light-color", "ff8000"}},
                                  {{"highlight", "0.9"}},
                                  {{"engine", "compiled"}}})
        EXPECT_FALSE(reads_model("p.toml", flags));
    EXPECT_TRUE(reads_model("gem.gltf", {{"texture-bytes", "2048"}}, Target::n64_rom));
    EXPECT_FALSE(reads_model("gem.gltf", {{"texture-bytes", "2048"}, {"highlight", "0.9"}}, Target::n64_rom));
}

TEST_F(CachedCompiles, AChangeOfViewPartOrFileDoes) {
    write_project("");
    EXPECT_TRUE(reads_model("p.toml", {}));
    contents["gem.bin"][3] ^= 0x80;
    EXPECT_TRUE(reads_model("p.toml", {}));
    write_project("[parts.Blue]\ncolor = '00ff00'\n");
    EXPECT_TRUE(reads_model("p.toml", {}));
    EXPECT_TRUE(reads_model("p.toml", {{"tilt", "40"}}));

    const Settings skipping{{"skip-missing", "true"}, {"size", "16"}, {"views", "1"}};
    EXPECT_TRUE(reads_model("bare.obj", skipping));
    EXPECT_FALSE(reads_model("bare.obj", skipping));
    contents["absent.png"] = contents["paint.png"];
    EXPECT_TRUE(reads_model("bare.obj", skipping));
}

}  // namespace
}  // namespace lambent::test
