#include "model/wording/vocabulary.h"

#include "model/base/text.h"

#include <cctype>
#include <fmt/format.h>

namespace hotlab {

const Vocabulary& vocabularyOf(Kind kind) {
    return systemOf(kind).words;
}

std::string capitalized(std::string_view words) {
    std::string text(words);
    if (!text.empty())
        text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text;
}

std::string shortKey(std::string_view key) {
    return key.size() <= 20 ? std::string(key) : std::string(cutUtf8(key, 18)) + "…";
}

std::string labelWithKey(const Field& field, const Settings& settings, KeyLength length) {
    const std::string key = field.ownerIn(settings);
    if (key.empty())
        return std::string(field.setting->label);
    return fmt::format("{} ({})", field.setting->label, length == KeyLength::Whole ? key : shortKey(key));
}

} // namespace hotlab
