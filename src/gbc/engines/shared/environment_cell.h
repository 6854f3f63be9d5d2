#pragma once

#include <algorithm>
#include <cmath>

#include "gbc/angles.h"
#include "gbc/hosts/host.h"
#include "light/environment.h"

namespace lambent::gbc {

// A normal's place in the console's table of an environment: four pages of four rings. The light's azimuth turns it.
struct EnvironmentCell {
    static constexpr int sectors = 64;
    static constexpr int rings = 16;
    static constexpr int table_size = sectors * rings;

    int sector = 0;
    int ring = 0;

    static EnvironmentCell of(const Environment& environment, glm::vec3 normal) {
        const glm::vec2 place = environment.place_of(normal);
        return {static_cast<int>(std::floor(place.x * sectors)) + first_azimuth * sectors / 256,
                std::min(static_cast<int>(place.y * rings), rings - 1)};
    }
    static glm::vec3 light_at(const Environment& environment, int table_index) {
        return environment.light_at((glm::vec2(table_index % sectors, table_index / sectors) + 0.5F) /
                                    glm::vec2(sectors, rings));
    }

    int page() const { return ring * sectors / 256; }
    int index_in_page(int azimuth) const {
        return ring * sectors % 256 + ((sector - azimuth * sectors / 256) & (sectors - 1));
    }

    // Leaves in A the turn that write_index takes.
    static void write_turn(Code& code, const Host& host) {
        code.ld(A, at(host.azimuth));
        code.srl(A);
        code.srl(A);
        code.cpl();
        code.inc(A);
    }
    // Makes that index_in_page.
    void write_index(Code& code) const {
        code.add(sector & 255);
        code.and_(sectors - 1);
        if (ring * sectors % 256) code.or_(ring * sectors % 256);
    }
};

}  // namespace lambent::gbc
