#pragma once

#include "model/import/measurement.h"
#include "model/import/parse/number_cell.h"
#include "model/import/tally/sample_log.h"

namespace hotlab {

/// Settles from all of a table's numbers whether 1,234 is a thousand or one.
class NumberMarks {
public:
    void observe(const NumberCell& number, std::string_view text, LineAt line);
    /// Throws InputError if it matters and nothing tells.
    Notation settle(char separator, bool areWhole, Measurement& measurement) const;

private:
    bool sawPoint_ = false;
    bool sawComma_ = false;
    bool sawWhole_ = false;
    std::string firstAmbiguous_;
    LineAt firstAmbiguousLine_;
};

} // namespace hotlab
