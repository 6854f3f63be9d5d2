#pragma once

#include "verify/n64/mame.h"

namespace lambent::n64::test {

// Holds random buttons and tilts, each for a fraction of a second. The stick leans forwards, into the model.
// After each second, reads the fault address and the header.
Script random_play(int seconds, unsigned seed);

}  // namespace lambent::n64::test
