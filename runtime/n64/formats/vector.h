// The little geometry that the viewer needs. There is no C library on the console.
#pragma once

namespace console {

constexpr float pi = 3.14159265F;

struct Vector {
    float x = 0, y = 0, z = 0;
};

inline Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vector operator*(float factor, Vector v) { return {factor * v.x, factor * v.y, factor * v.z}; }
inline float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vector v) { return __builtin_sqrtf(dot(v, v)); }

inline float lesser(float a, float b) { return a < b ? a : b; }
inline float greater(float a, float b) { return a > b ? a : b; }
inline float limited(float value, float lowest, float highest) { return lesser(greater(value, lowest), highest); }

// The same angle, from -pi to pi.
inline float wrapped(float angle) {
    const float turns = angle * (0.5F / pi);
    return angle - 2 * pi * static_cast<float>(static_cast<int>(turns + (turns < 0 ? -0.5F : 0.5F)));
}

inline float sine(float angle) {
    float x = wrapped(angle);
    if (x > pi / 2) x = pi - x;
    if (x < -pi / 2) x = -pi - x;
    const float square = x * x;
    return x * (1 - square * (1.F / 6 - square * (1.F / 120 - square * (1.F / 5040 - square * (1.F / 362880)))));
}

inline float cosine(float angle) { return sine(angle + pi / 2); }

// The unit vector `elevation` above the horizon and `azimuth` round from +z towards +x. The y axis is up.
inline Vector direction_from(float azimuth, float elevation) {
    const float flat = cosine(elevation);
    return {flat * sine(azimuth), sine(elevation), flat * cosine(azimuth)};
}

}  // namespace console
