#pragma once

#include <assimp/types.h>

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace lambent {

inline glm::vec3 to_glm(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }
inline glm::quat to_glm(const aiQuaternion& turn) { return glm::normalize(glm::quat(turn.w, turn.x, turn.y, turn.z)); }
inline glm::mat4 to_glm(const aiMatrix4x4& matrix) { return glm::transpose(glm::make_mat4(&matrix.a1)); }

}  // namespace lambent
