#pragma once

#include <string>
#include <vector>

#include "base/color.h"
#include "base/report.h"

namespace lambent {

// What the report page shows of a build, for either console.
struct Proof {
    struct Shot {
        Picture exact;
        Picture shown;    // it may lack the last rows
        double psnr = 0;  // between the two, where they show the subject
        std::vector<std::vector<Rgb8>> palettes;
    };
    // What a slider chooses, and the words for each of its stops.
    struct Axis {
        std::string name;
        std::vector<std::string> stops;
    };
    // How much of something the build takes.
    struct Bar {
        std::string label;
        double share = 0;
        std::string text;
    };

    std::string console;
    std::string shown_by;  // how the pictures were made
    std::string shown_as = "On the console";
    std::string palettes_are;        // empty if there are none
    bool is_psnr_estimated = false;  // that of the summary
    Axis views, lights;
    std::vector<Shot> shots;  // for each view in turn, one under each light
    std::vector<Bar> bars;
};

// Of the bytes that the report has under `key`, if it has them.
void add_memory_bar(Proof& proof, const std::string& label, const Report& report, const std::string& key,
                    double capacity);

}  // namespace lambent
