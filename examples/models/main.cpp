#include <filesystem>
#include <fstream>
#include <iostream>

#include "models/models.h"

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: make_models FOLDER\n";
        return 2;
    }
    using namespace lambent::example;
    for (const auto& [name, bytes] : {std::pair("teapot.glb", teapot()), std::pair("handheld.glb", handheld())}) {
        std::ofstream file(std::filesystem::path(argv[1]) / name, std::ios::binary);
        file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
        if (file.flush()) continue;
        std::cerr << "error: cannot write " << name << " in " << argv[1] << '\n';
        return 1;
    }
}
