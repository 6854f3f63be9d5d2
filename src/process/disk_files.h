#pragma once

#include "base/files.h"

namespace lambent {

class DiskFiles : public Files {
protected:
    Status status(const Path& path) const override;
    Bytes contents(const Path& path, std::size_t count) const override;
    std::vector<Path> names_in(const Path& folder) const override;
};

}  // namespace lambent
