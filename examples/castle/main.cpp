#include <iostream>

#include "castle/castle.h"

// Writes the model to standard output.
int main() {
    const lambent::Bytes bytes = lambent::example::castle();
    return std::cout.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush() ? 0 : 1;
}
