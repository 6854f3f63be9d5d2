#pragma once

#include "base/artifacts.h"

namespace lambent::test {

// One small file of each kind: ball_n.png, with its colours in ball.png and others in paint.png and holed.tga;
// hill.png, a height map; gem.gltf, which has parts Red and Blue and the animation Rock; bare.obj, whose texture is
// missing; bumpy.obj, with a normal map and a stray triangle; step.obj, a wall on a floor; sky.png and matcap.png.
Artifacts small_inputs();

}  // namespace lambent::test
