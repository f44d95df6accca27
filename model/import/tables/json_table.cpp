#include "model/import/tables/table_rows.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/parse/headings.h"
#include "model/import/parse/json_text.h"
#include "model/import/parse/operations.h"

#include <fmt/format.h>
#include <unordered_map>
#include <utility>

namespace hotlab {
namespace {

/// A field that first comes after so many others is not a column.
constexpr std::size_t maxJsonColumns = 1000;

/// A nested field is a column under its path, as in request.method.
class JsonTable final : public TableRows {
public:
    JsonTable(Lines& lines, const std::vector<std::string>& expected) : lines_(&lines), objects_(lines) {
        readHead();
        for (const std::string& name : expected)
            if (std::ranges::count(names, plainHeading(name), plainHeading) == 0) {
                columns_.emplace(name, names.size());
                names.push_back(name);
                notes.push_back(
                    fmt::format("None of the first {} objects has the field {}.", head.size(), cited(name)));
            }
        for (TableRow& early : head)
            early.cells.resize(names.size());
        takesNames_ = false;
    }

    bool next(TableRow& row) override {
        if (!objects_.find())
            return false;
        row.line = lines_->number() + 1;
        text_.clear();
        for (std::string_view piece; !(piece = objects_.nextPiece()).empty();)
            if (text_.append(piece).size() > limits::importLineBytes)
                throw lineError(row.line,
                                fmt::format("an object is at most {} MB", limits::importLineBytes / 1'000'000));
        if (objects_.isCutOff() && !head.empty()) { // as the last line of a log that is still written
            ++skippedRows;
            notes.push_back(fmt::format("The last object, on line {}, is cut off, and is left out.", row.line));
            return false;
        }
        row.cells.assign(names.size(), "");
        try {
            addFields(nlohmann::json::parse(text_), "", row);
        } catch (const nlohmann::json::exception& error) {
            throw lineError(row.line, jsonProblem(error));
        }
        return true;
    }

private:
    void addFields(const nlohmann::json& object, const std::string& prefix, TableRow& row) {
        for (const auto& [name, value] : object.items()) {
            const std::string path = prefix + name;
            if (value.is_object()) {
                addFields(value, path + ".", row);
                continue;
            }
            if (takesNames_ && names.size() < maxJsonColumns && columns_.try_emplace(path, names.size()).second) {
                names.push_back(path);
                row.cells.emplace_back();
            }
            if (const auto column = columns_.find(path); column != columns_.end())
                row.cells[column->second] = jsonCell(value);
            else if (!namedLateField_ && isAmong(plainHeading(path), resultHeadings) &&
                     !std::exchange(namedLateField_, true))
                notes.push_back(fmt::format(
                    "The field {} first comes on line {}, and is not read. If it holds results, name it with --result.",
                    cited(path), row.line));
        }
    }

    Lines* lines_;
    JsonObjects objects_;
    std::string text_;
    std::unordered_map<std::string, std::size_t> columns_;
    bool takesNames_ = true;
    bool namedLateField_ = false;
};

} // namespace

std::unique_ptr<TableRows> jsonTable(Lines& lines, const std::vector<std::string>& expected) {
    return std::make_unique<JsonTable>(lines, expected);
}

} // namespace hotlab
