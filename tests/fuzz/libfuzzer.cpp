// The entry points for libFuzzer. The last argument is the corpus, a folder with the name of a target.
#include <algorithm>
#include <fstream>
#include <iostream>

#include "base/error.h"
#include "fuzz/fuzz_targets.h"

namespace {
lambent::test::FuzzTarget chosen;
}

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    const std::filesystem::path given = (*arguments)[*count - 1];
    // To run one finding again, give its file, which is in that folder too.
    const std::filesystem::path corpus = is_regular_file(given) ? given.parent_path() : given;
    const auto targets = lambent::test::fuzz_targets();
    const auto found = std::ranges::find(targets, corpus.filename().string(), &lambent::test::FuzzTarget::name);
    if (found == targets.end()) {
        for (const auto& target : targets) std::cout << target.name << '\n';
        std::exit(0);
    }
    chosen = *found;
    create_directories(corpus);
    int number = 0;
    for (const lambent::Bytes& seed : chosen.seeds()) {
        std::ofstream(corpus / ("seed" + std::to_string(++number)), std::ios::binary)
            .write(reinterpret_cast<const char*>(seed.data()), std::ssize(seed));
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        chosen.run({data, data + size});
    } catch (const lambent::Error&) {
        return 0;
    }
    return 0;
}
