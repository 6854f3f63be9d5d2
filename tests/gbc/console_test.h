#pragma once

#include <gtest/gtest.h>

#include "gbc_support/measures.h"
#include "gbc_support/subjects.h"

namespace lambent::test {

// The first picture must be up within a second.
constexpr int first_second = 59;

// If the pictures differ, leaves the expected, the actual and their difference in the build folder.
testing::AssertionResult same_picture(const Screenshot& actual, const Screenshot& expected);

// Plays a script in mGBA and, if asked, in Gambatte: every frame must be a whole picture, and no write may be lost.
testing::AssertionResult plays_whole_pictures(const Built& built, const Script& script, bool in_gambatte_too);

}  // namespace lambent::test
