#pragma once

#include <string>
#include <string_view>

// Users' text, made safe to put into generated source.
namespace lambent {

// A name of up to 48 characters that is valid in C, both assemblers, make and every file system, and does not start
// with "lambent". Letters beyond ASCII become their bytes in hexadecimal, so that different names stay different.
std::string to_symbol(std::string_view text);

// One line of ASCII that cannot end or continue a comment in C, either assembler, or make.
std::string to_comment(std::string_view text);

}  // namespace lambent
