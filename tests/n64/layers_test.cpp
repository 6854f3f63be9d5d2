#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>

namespace lambent::n64::test {
namespace {

TEST(N64Runtime, IncludesRunFromClientsToShadingToFormats) {
    const std::map<std::string, int> layers{{"formats", 0}, {"shading", 1}, {"relight", 2},  {"system", 3},
                                            {"game", 3},    {"viewer", 4},  {"libdragon", 4}};
    int includes = 0;
    for (const auto& [folder, layer] : layers) {
        for (const auto& entry : std::filesystem::directory_iterator(LAMBENT_SOURCE_DIR "/runtime/n64/" + folder)) {
            std::ifstream file(entry.path());
            for (std::string line; std::getline(file, line);) {
                for (const auto& [other, other_layer] : layers) {
                    if (other == folder || !line.starts_with("#include") || line.find(other + "/") == line.npos)
                        continue;
                    EXPECT_LT(other_layer, layer) << entry.path() << ": " << line;
                    ++includes;
                }
            }
        }
    }
    EXPECT_GT(includes, 10);
}

}  // namespace
}  // namespace lambent::n64::test
