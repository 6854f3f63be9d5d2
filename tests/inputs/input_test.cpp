#include "inputs/input_test.h"

#include "cli/command_line.h"
#include "cli/input_commands.h"

namespace lambent::test {

Subject InputTest::load(const Arguments& arguments) {
    Arguments line{"inspect", "-o", "unused.png"};
    line.insert(line.end(), arguments.begin(), arguments.end());
    const std::vector<Command> commands = input_commands();
    const Request request = parse_command_line(commands, line, std::cout).value().second;
    DiskFiles files;
    Report report;
    Subject subject = load_subject(request.project(files, Target::sheet), {report, files});
    said.clear();
    for (const auto& [label, text] : report.lines) said.append(label).append(": ").append(text).append("\n");
    return subject;
}

std::string InputTest::refusal(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"inspect", "-o", path("refused.png")});
    const ProgramRun run = run_lambent(arguments);
    EXPECT_NE(run.exit_code, 0) << run.out;
    EXPECT_FALSE(std::filesystem::exists(path("refused.png")));
    return run.err;
}

float degrees_between(glm::vec3 first, glm::vec3 second) {
    return glm::degrees(std::atan2(glm::length(glm::cross(first, second)), glm::dot(first, second)));
}

Difference difference(const Surface& actual, const Surface& expected) {
    if (actual.width != expected.width || actual.height != expected.height) return {180, 180, 1, 1};
    Difference sum;
    float both = 0, edges = 1e-9F, covered = 0;
    for (std::size_t index = 0; index < actual.cells.size(); ++index) {
        const Texel &got = actual.cells[index], &wanted = expected.cells[index];
        covered += wanted.covered();
        sum.outline += got.covered() != wanted.covered();
        if (!got.covered() || !wanted.covered()) continue;
        const float degrees = degrees_between(got.normal, wanted.normal);
        ++both;
        sum.mean_degrees += degrees;
        sum.albedo += glm::distance(got.albedo, wanted.albedo);
        edges += wanted.coverage < 0.99F;
        if (wanted.coverage < 0.99F) sum.edge_degrees += degrees;
    }
    return {sum.mean_degrees / both, sum.edge_degrees / edges, sum.outline / covered, sum.albedo / both};
}

void expect_same_picture(const Surface& actual, const Surface& expected, float degrees, float outline) {
    const Difference found = difference(actual, expected);
    EXPECT_LE(found.mean_degrees, degrees);
    EXPECT_LE(found.edge_degrees, 5 * degrees);
    EXPECT_LE(found.outline, outline);
}

Surface surface_of(const Pixels& normals) {
    Surface surface(normals.width, normals.height);
    std::ranges::transform(normals.cells, surface.cells.begin(), [](glm::vec4 pixel) {
        return Texel{.normal = glm::normalize(glm::vec3(pixel) - 0.5F), .coverage = pixel.a};
    });
    return surface;
}

std::vector<Texel> texels_of(const Subject& subject, const std::string& material, int view) {
    std::vector<Texel> texels;
    std::ranges::copy_if(subject.views.at(view).cells, std::back_inserter(texels), [&](const Texel& texel) {
        return texel.covered() && (material.empty() || subject.materials.at(texel.material).name == material);
    });
    return texels;
}

Box covered_box(const Surface& view) {
    Box box{view.width, view.height, -1, -1};
    for (int y = 0; y < view.height; ++y) {
        for (int x = 0; x < view.width; ++x) {
            if (!view(x, y).covered()) continue;
            box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x), std::max(box.bottom, y)};
        }
    }
    return box;
}

}  // namespace lambent::test
