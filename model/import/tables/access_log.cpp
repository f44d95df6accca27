#include "model/import/tables/table_rows.h"

#include "model/base/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

// A line is: 192.0.2.1 - - [04/Mar/2026:09:30:00 +0000] "GET /item/7?x=1 HTTP/1.1" 200 6815 "referrer" "agent"
// The common format ends after the size. See LogFormat in the manual of Apache's mod_log_config.

namespace hotlab {
namespace {

/// In the order of the line's words, as far as the agent.
enum AccessField : std::uint8_t {
    ClientField,
    IdentField,
    UserField,
    TimeField,
    OffsetField,
    MethodField,
    UrlField,
    ProtocolField,
    StatusField,
    BytesField,
    ReferrerField,
    AgentField,
    PathField
};
constexpr std::string_view accessFieldNames =
    "client ident user time offset method url protocol status bytes referrer agent path";

/// The method stays empty for what is no request, such as a scanner's bytes. Returns whether the line has the format.
bool splitAccessLine(std::string_view line, std::vector<std::string>& cells) {
    const std::size_t open = line.find(" [");
    const std::size_t close = line.find("] \"", open);
    if (open == std::string_view::npos || close == std::string_view::npos)
        return false;
    const std::string_view time = line.substr(open + 2, close - open - 2);
    std::string_view rest = line.substr(close);
    const std::vector<std::string_view> who = wordsOf(line.substr(0, open));
    const std::vector<std::string_view> request = wordsOf(takeQuoted(rest).value_or(""));
    const std::vector<std::string_view> answer = wordsOf(rest.substr(0, rest.find('"')));
    if (who.size() < 3 || time.empty() || !isDigit(time.front()) || answer.size() < 2 || answer[0].size() != 3 ||
        !isDigit(answer[0][0]))
        return false;
    cells.assign(PathField + 1, "");
    std::copy(who.end() - 3, who.end(), cells.begin() + ClientField); // a virtual host may come first
    cells[TimeField] = time;
    cells[OffsetField] = time.substr(time.rfind(' ') + 1);
    cells[StatusField] = answer[0];
    cells[ReferrerField] = takeQuoted(rest).value_or("");
    cells[AgentField] = takeQuoted(rest).value_or("");
    if (request.size() == 3 && isAmong(request[0], "GET HEAD POST PUT PATCH DELETE")) {
        std::ranges::copy(request, cells.begin() + MethodField);
        cells[PathField] = request[1].substr(0, request[1].find('?'));
        // The size is that of the answer, which is the item only for a read that returned it.
        cells[BytesField] = request[0] == "GET" && answer[0] == "200" ? answer[1] : "";
    }
    return true;
}

class AccessLogTable final : public TableRows {
public:
    explicit AccessLogTable(Lines& lines) : lines_(&lines) {
        for (const std::string_view name : wordsOf(accessFieldNames))
            names.emplace_back(name);
        readHead();
    }

    bool next(TableRow& row) override {
        while (const std::optional<std::string_view> line = lines_->next()) {
            row.line = lines_->number();
            if (trimmed(*line).empty())
                continue;
            if (!splitAccessLine(*line, row.cells)) {
                const std::string start = cited(*line);
                if (!lines_->peek(1).empty())
                    throw lineError(row.line, start + " is not a line of the common or combined log format; delete it");
                notes.push_back(fmt::format("The last line, {}, is cut off, and is left out.", row.line));
            } else if (!row.cells[MethodField].empty()) {
                if (row.cells[UrlField] != row.cells[PathField] && !std::exchange(sawQuery_, true))
                    notes.emplace_back(
                        "The column path has no query string. If that tells your items apart, give --key url.");
                return true;
            }
            ++skippedRows;
        }
        return false;
    }

private:
    Lines* lines_;
    bool sawQuery_ = false;
};

} // namespace

bool isAccessLogLine(std::string_view line) {
    std::vector<std::string> cells;
    return splitAccessLine(line, cells);
}

std::unique_ptr<TableRows> accessLog(Lines& lines) {
    return std::make_unique<AccessLogTable>(lines);
}

} // namespace hotlab
