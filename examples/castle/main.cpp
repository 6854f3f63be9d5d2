#include <iostream>
#include <string_view>

#include "castle/castle.h"

// Writes the model to standard output.
int main(int argc, char** argv) {
    const std::string_view name = argc == 2 ? argv[1] : "";
    if (name != "castle" && name != "watchman") {
        std::cerr << "usage: make_castle castle|watchman\n";
        return 2;
    }
    const lambent::Bytes bytes = name == "castle" ? lambent::example::castle() : lambent::example::watchman();
    return std::cout.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush() ? 0 : 1;
}
