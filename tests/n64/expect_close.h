#pragma once

#include <gtest/gtest.h>

#include "cli/write_files.h"
#include "encode/png.h"
#include "n64/reference.h"

namespace lambent::n64::test {

// If the PSNR is lower, fails the test and leaves the expected, actual and difference pictures in a file.
inline void expect_close(const Reference& expected, const Picture& actual, double least_psnr) {
    PictureError error;
    error.add(expected, actual);
    if (error.psnr() >= least_psnr) return;
    const std::filesystem::path file =
        std::string(testing::UnitTest::GetInstance()->current_test_info()->name()) + ".png";
    write_files({{file, encode_png(comparison(expected.picture, actual))}}, {});
    ADD_FAILURE() << "PSNR is " << error.psnr() << " dB, below " << least_psnr << ": see " << absolute(file);
}

}  // namespace lambent::n64::test
