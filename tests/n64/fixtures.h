// Small scenes made in code, and a check of the viewer's pictures.
#pragma once

#include <functional>

#include "n64_support/reference.h"
#include "n64_support/session.h"

namespace lambent::n64::test {

// A grid of quads over `point`, whose arguments run from 0 to 1, as do its texture coordinates. It faces the way of
// the cross product of its steps across and up.
Mesh surface_mesh(int columns, int rows, const std::function<glm::vec3(float across, float up)>& point);
Mesh sphere_mesh(glm::vec3 centre, float radius, int columns);
Mesh quad_mesh(glm::vec3 corner, glm::vec3 across, glm::vec3 up);
TextureUse texture_of(int size, Texture::Content content, const std::function<glm::vec4(float u, float v)>& color);

void add_part(Scene& scene, Mesh mesh, const SceneMaterial& material = {});

// A bumpy ball with vertex colours, a shiny ball, a two-sided card with holes and mirrored UVs, and an unlit ball.
Scene still_life();

// If the PSNR is lower, fails the test and leaves the expected, actual and difference pictures in a file.
void expect_close(const Reference& expected, const Picture& actual, double least_psnr);

}  // namespace lambent::n64::test
