#pragma once

#include "model/advice/advisor.h"

namespace hotlab {

struct PriceRow {
    std::string id;
    std::string label;
    std::string value;
    bool paid = true; // false where this part of the price is nothing
};

/// A price in words: always the same five rows for one kind.
std::vector<PriceRow> priceRowsOf(const Price& price);

} // namespace hotlab
