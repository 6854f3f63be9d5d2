#include "import/model/model_text.h"

#include <algorithm>

#include "import/model/source_model.h"
#include "import/text.h"

namespace lambent {
namespace {

constexpr std::string_view white_space = " \t\r\n";

}  // namespace

std::string_view model_text(const Bytes& bytes, const std::filesystem::path& path) {
    using namespace std::string_view_literals;
    std::string_view text = as_text(bytes);
    const bool has_wide_letters =
        text.size() >= 4 && (text[0] == 0) != (text[1] == 0) && (text[2] == 0) != (text[3] == 0);
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") || has_wide_letters) {
        throw Error(path.string() + ": it is saved as UTF-16", "save it as UTF-8");
    }
    if (constexpr auto mark = "\xef\xbb\xbf"sv; text.starts_with(mark)) text.remove_prefix(mark.size());
    // Some exporters write their string's terminator.
    if (text.ends_with('\0')) text.remove_suffix(1);
    if (text.find('\0') != std::string_view::npos) throw damaged_model(path, "its text has zero bytes in it");
    return text;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
    return text.substr(0, text.find_last_not_of(white_space) + 1);
}

std::string_view take_word(std::string_view& text) {
    text = trimmed(text);
    const std::string_view word = text.substr(0, text.find_first_of(white_space));
    text = trimmed(text.substr(word.size()));
    return word;
}

}  // namespace lambent
