#include "model/import/tables/number_marks.h"

#include "model/base/text.h"
#include "model/import/parse/lines.h"

#include <fmt/format.h>

namespace hotlab {

void NumberMarks::observe(const NumberCell& number, std::string_view text, LineAt line) {
    sawPoint_ = sawPoint_ || !number.withComma;
    sawComma_ = sawComma_ || !number.withPoint;
    sawWhole_ = sawWhole_ || number.withPoint == number.withComma;
    if (number.isAmbiguous() && firstAmbiguous_.empty()) {
        firstAmbiguous_ = text;
        firstAmbiguousLine_ = line;
    }
}

Notation NumberMarks::settle(char separator, bool areWhole, Measurement& measurement) const {
    if (firstAmbiguous_.empty() || sawPoint_ != sawComma_)
        return sawComma_ ? DecimalComma : DecimalPoint;
    const bool hasComma = firstAmbiguous_.find(',') != std::string::npos;
    std::string thousands = firstAmbiguous_;
    std::erase(thousands, hasComma ? ',' : '.');
    // Where commas part the cells, the decimal mark is the point; and a count is whole.
    const bool isPlainRate = !areWhole && separator == ',';
    const bool isWholeCount = areWhole && (hasComma || (sawWhole_ && separator != ','));
    if (sawPoint_ || !(isPlainRate || isWholeCount))
        throw InputError(firstAmbiguousLine_.text(),
                         fmt::format("{} may be {} or a number with three decimals, and the other numbers do not tell; "
                                     "give --decimal point or comma",
                                     cited(firstAmbiguous_), thousands));
    if (hasComma || isWholeCount)
        measurement.notes.push_back(fmt::format("{} on {} is read as {}, and so are the other numbers of that form.",
                                                cited(firstAmbiguous_), firstAmbiguousLine_.text(), thousands));
    return isWholeCount && !hasComma ? DecimalComma : DecimalPoint;
}

} // namespace hotlab
