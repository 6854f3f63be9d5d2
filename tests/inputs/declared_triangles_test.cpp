#include "import/declared_triangles.h"

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

#include "import/model_file.h"
#include "inputs/model_test.h"

namespace lambent::test {
namespace {

class DeclaredTriangles : public ModelTest {};

TEST_F(DeclaredTriangles, AreThoseThatEachFormatHolds) {
    const auto flat = [](float u, float v) { return glm::vec3(u, v, 0); };
    model.add_object("One", example::sheet(10, 10, flat), add_white("White"));
    model.add_object("Two", example::sheet(5, 10, flat), add_white("Pale"));
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(write_model(), 0);
    for (const auto& [format, name] : {std::pair("obj", "m.obj"),
                                       {"fbx", "m.fbx"},
                                       {"fbxa", "m.fbx"},
                                       {"stl", "m.stl"},
                                       {"stlb", "m.STL"},
                                       {"ply", "m.ply"},
                                       {"plyb", "m.ply"},
                                       {"collada", "m.dae"}}) {
        ASSERT_EQ(Assimp::Exporter().Export(scene, format, path(name)), aiReturn_SUCCESS) << format;
        EXPECT_EQ(declared_triangles(path(name), 300), 300) << format;
    }
}

TEST_F(DeclaredTriangles, CountAPolygonsCornersAndStopPastTheLimit) {
    const std::string file =
        write("m.obj", to_bytes("f 1 2 3 4 # a quad\r\nf 1/1  2/2 3/3 \r\nf 1 2 3 4 5\r\nf 1 2 3"));
    EXPECT_EQ(declared_triangles(file, 7), 7);
    EXPECT_EQ(declared_triangles(file, 2), 3);
}

TEST_F(DeclaredTriangles, AreThoseOfBlendersCompressedQuads) {
    const auto folder = shared_data("models");
    if (!folder) GTEST_SKIP() << "no ../shared/data";
    int files = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(*folder)) {
        if (entry.path().extension() != ".fbx") continue;
        Report report;
        DiskFiles disk;
        std::int64_t loaded = 0;
        for (const Mesh& mesh : import_model(entry, {}, {report, disk}).meshes) loaded += std::ssize(mesh.triangles);
        EXPECT_EQ(declared_triangles(entry, 1'000'000), loaded) << entry;
        ++files;
    }
    EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace lambent::test
