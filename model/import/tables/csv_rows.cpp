#include "model/import/tables/csv_rows.h"

#include <csv.h>
#include <utility>

namespace hotlab {

CsvRows::CsvRows(char separator) : parser_(std::make_unique<csv_parser>()) {
    csv_init(parser_.get(), 0);
    csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
    csv_set_blk_size(parser_.get(), 65536); // its buffer grows by this much at a time
}

CsvRows::~CsvRows() {
    csv_free(parser_.get());
}

bool CsvRows::add(std::string_view line) {
    const auto onCell = [](void* text, std::size_t size, void* rows) {
        static_cast<CsvRows*>(rows)->cells_.emplace_back(std::string_view(static_cast<const char*>(text), size));
    };
    const auto onRow = [](int /*terminator*/, void* rows) { static_cast<CsvRows*>(rows)->ended_ = true; };
    if (std::exchange(ended_, false))
        cells_.clear();
    // Outside its strict mode, libcsv fails only for lack of memory.
    for (const std::string_view text : {line, std::string_view("\n")})
        if (csv_parse(parser_.get(), text.data(), text.size(), onCell, onRow, this) != text.size())
            throw std::bad_alloc();
    return ended_;
}

} // namespace hotlab
