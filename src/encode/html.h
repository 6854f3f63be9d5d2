#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/artifacts.h"

namespace lambent {

// Text that stays text, in an element or in a quoted attribute.
std::string escape_html(std::string_view text);

std::string data_url(std::string_view media_type, const Bytes& bytes);

// Replaces each {{name}} with its markup. {{style}} is the style sheet that all of Lambent's pages share.
Bytes fill_page(std::string_view page, std::map<std::string_view, std::string> markup);

}  // namespace lambent
