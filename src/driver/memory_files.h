#pragma once

#include "base/files.h"

namespace lambent {

// Files that a client holds in memory. A folder is there if a file is in it.
class MemoryFiles : public Files {
public:
    explicit MemoryFiles(const Artifacts& files = {});

    // Not while a compile is reading.
    void add(const Path& path, Bytes bytes);

protected:
    Status status(const Path& path) const override;
    Bytes contents(const Path& path, std::size_t count) const override;
    std::vector<Path> names_in(const Path& folder) const override;

private:
    Artifacts files_;
    std::map<Path, std::set<Path>> folders_;
};

}  // namespace lambent
