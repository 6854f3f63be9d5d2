// Small scenes made in code.
#pragma once

#include <functional>

#include "verify/n64/shots.h"

namespace lambent::n64::test {

// A grid of quads over `point`, whose arguments run from 0 to 1, as do its texture coordinates. It faces the way of
// the cross product of its steps across and up.
Mesh surface_mesh(int columns, int rows, const std::function<glm::vec3(float across, float up)>& point);
Mesh sphere_mesh(glm::vec3 centre, float radius, int columns);
Mesh quad_mesh(glm::vec3 corner, glm::vec3 across, glm::vec3 up);
Mesh with_uvs(Mesh mesh, glm::mat2 transform, glm::vec2 offset = {});
// Level, from -3 to 3 each way.
Mesh floor_mesh(float repeats);
TextureUse texture_of(int size, Texture::Content content, const std::function<glm::vec4(float u, float v)>& color);

void add_part(Scene& scene, Mesh mesh, const SceneMaterial& material = {});

// A bumpy ball with vertex colours, a shiny ball, a two-sided card with holes and mirrored UVs, and an unlit ball.
Scene still_life();

// A long, skinned body that bends by a right angle, and a ball that a node of its own carries past it. The animation is
// "Bend".
Scene bending_body();

// A normal map of level ribs, in one colour.
SceneMaterial ribbed_material(glm::vec3 color);
// A smooth, open cylinder on which that repeats. It is as wide as it is high.
Scene tiled_cylinder();

}  // namespace lambent::n64::test
