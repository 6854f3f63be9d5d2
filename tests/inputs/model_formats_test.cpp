#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

#include "import/model/declared_triangles.h"
#include "inputs/model_test.h"

namespace lambent::test {
namespace {

class ModelFormats : public ModelTest {
protected:
    // Two sheets, of 300 triangles in all, as Assimp writes each format.
    template <class Visit>
    void for_each_format(const Visit& visit) {
        const auto flat = [](float u, float v) { return glm::vec3(u, v, u * v); };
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
            SCOPED_TRACE(format);
            ASSERT_EQ(Assimp::Exporter().Export(scene, format, path(name)), aiReturn_SUCCESS);
            visit(std::string(name));
        }
    }
};

TEST_F(ModelFormats, DeclareTheTrianglesThatTheyHold) {
    for_each_format([&](const std::string& name) {
        const std::string contents = read_text(name);
        EXPECT_EQ(declared_triangles(contents, contents.size(), name), 300);
    });
    const std::string polygons = "\nf 1 2 3 4 # a quad\r\nf 1/1  2/2 3/3 \r\nf 1 2 3 4 5\r\nf 1 2 3";
    EXPECT_EQ(declared_triangles(polygons, polygons.size(), "m.obj"), 7);
}

TEST_F(ModelFormats, AreRefusedByNameWhenHalfWritten) {
    for_each_format([&](const std::string& name) {
        const Bytes whole = read(name);
        for (const std::size_t kept : {std::size_t{0}, std::size_t{45}, whole.size() / 2}) {
            Bytes part(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(kept));
            if (kept < 50) {
                EXPECT_THAT(refusal({write(name, part)}), HasSubstr(name)) << kept;
            }
            part.resize(whole.size());
            EXPECT_THAT(refusal({write(name, part)}), HasSubstr(name)) << kept << " and zeros";
        }
    });
}

}  // namespace
}  // namespace lambent::test
