#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/key_tally.h"
#include "model/import/number_cell.h"
#include "model/import/readers.h"

#include <fmt/format.h>
#include <istream>
#include <nlohmann/json.hpp>

// The output of `aws cloudwatch get-insight-rule-report` for a table's most accessed keys.

namespace hotlab {
namespace {

class PiecesBuffer final : public std::streambuf {
public:
    explicit PiecesBuffer(Lines& lines) : lines_(lines) {}

protected:
    int_type underflow() override {
        piece_ = lines_.nextPiece();
        setg(piece_.data(), piece_.data(), piece_.data() + piece_.size());
        return piece_.empty() ? traits_type::eof() : traits_type::to_int_type(piece_.front());
    }

private:
    Lines& lines_;
    std::string piece_;
};

/// Keeps the few fields that count, as the parser passes them: the data points can be most of a large file.
class InsightReport final : public nlohmann::json::json_sax_t {
public:
    bool null() override { return value({}, "null"); }
    bool boolean(bool /*flag*/) override { return value({}, "true or false"); }
    bool number_integer(number_integer_t number) override { return value(number, std::to_string(number)); }
    bool number_unsigned(number_unsigned_t number) override { return value(number, std::to_string(number)); }
    bool number_float(number_float_t number, const string_t& text) override { return value(number, text); }
    bool string(string_t& text) override { return value({}, text); }
    bool binary(binary_t& /*bytes*/) override { return true; }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool end_array() override { return close(); }
    bool end_object() override {
        if (inContributor() && path_.size() == 3)
            addContributor();
        return close();
    }
    bool key(string_t& name) override {
        path_.back() = lowered(name); // some SDKs print the names in camel case
        hasContributors_ = hasContributors_ || path_.front() == "contributors";
        return true;
    }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        const std::string_view message = error.what();
        throw InputError("not valid JSON", printable(cutUtf8(message.substr(message.find("] ") + 2), 240)));
    }

    Measurement finish() {
        if (!hasContributors_)
            throw InputError("this JSON has no Contributors; import the output of `aws cloudwatch "
                             "get-insight-rule-report`. A scenario is opened, not imported");
        measurement_.format = "a Contributor Insights report";
        measurement_.kind = Kind::DynamoDb;
        measurement_.measure = Measure::DynamoUnits;
        measurement_.whyNoPeriod = "the report does not hold its start and end time";
        tally_.rankInto(measurement_);
        addUnlisted();
        if (hasSortKey_) {
            measurement_.data = Data::Collection;
            measurement_.notes.emplace_back("Rows that share a partition key are added up. Its unlisted items count as "
                                            "background.");
        }
        return measurement_;
    }

private:
    bool inContributor() const { return path_.size() >= 3 && path_[0] == "contributors"; }

    bool open() {
        if (path_.size() == limits::nesting)
            throw InputError(fmt::format("nested too deeply; at most {} levels are allowed", limits::nesting));
        path_.emplace_back();
        return true;
    }

    bool close() {
        path_.pop_back();
        return true;
    }

    static double amountOf(std::optional<double> number, const std::string& text, std::string_view field) {
        const NumberCell cell = numberCellOf(text);
        if (!number && !cell.isAmbiguous())
            number = cell.withPoint;
        if (!number || *number < 0)
            throw InputError(field, "must be a number from 0 up, not " + cited(text));
        return *number;
    }

    std::string contributor() const { return fmt::format("/Contributors/{}", measurement_.countedRows); }

    bool value(std::optional<double> number, const std::string& text) {
        if (path_.size() == 1 && path_[0] == "aggregatevalue")
            total_ = amountOf(number, text, "/AggregateValue");
        else if (path_.size() == 1 && path_[0] == "approximateuniquecount")
            uniqueCount_ = amountOf(number, text, "/ApproximateUniqueCount");
        else if (path_.size() == 1 && path_[0] == "aggregationstatistic" && lowered(trimmed(text)) != "sum")
            throw InputError("/AggregationStatistic", cited(text) + " is not a sum of consumed units; ask for the "
                                                                    "report on the most accessed keys, not the most "
                                                                    "throttled");
        else if (inContributor() && path_[2] == "approximateaggregatevalue")
            units_ = amountOf(number, text, contributor() + "/ApproximateAggregateValue");
        else if (inContributor() && path_[2] == "keys")
            addKeyPart(text);
        return true;
    }

    void addKeyPart(const std::string& text) {
        if (text.find("\xef\xbf\xbd") != std::string::npos)
            throw InputError(contributor(), cited(text) + " is not UTF-8 text; save the file as UTF-8");
        hasSortKey_ = hasSortKey_ || key_;
        key_ = key_.value_or(text);
    }

    void addContributor() {
        if (!key_ || !units_)
            throw InputError(contributor(), "needs Keys and an ApproximateAggregateValue");
        tally_.add(*key_, {.mixed = *units_});
        if (*units_ > 0)
            leastListed_ = std::min(leastListed_, *units_);
        ++measurement_.countedRows;
        key_.reset();
        units_.reset();
    }

    /// No unlisted key is busier than the last listed one, which bounds their skew and their number.
    void addUnlisted() {
        const double listed = tally_.sum().total();
        if (!total_) {
            measurement_.notes.emplace_back("There is no AggregateValue, so the unlisted keys' traffic is missing.");
        } else if (*total_ < 0.99 * listed) {
            measurement_.notes.emplace_back("AggregateValue is less than the listed keys' sum, and is not used.");
        } else if (*total_ > listed) {
            const double unlisted = *total_ - listed;
            OtherKeys& others = measurement_.others;
            others.amount.mixed += unlisted;
            others.keys += std::max(uniqueCount_ - static_cast<double>(measurement_.countedRows),
                                    std::ceil(unlisted / leastListed_));
            others.busiest = std::max(others.busiest, std::min(leastListed_, unlisted));
            measurement_.notes.emplace_back("The busiest unlisted key is taken to be as busy as the last listed one.");
        }
    }

    std::vector<std::string> path_; // the field at each level; empty in a list
    Measurement measurement_;
    KeyTally tally_;
    std::optional<std::string> key_;
    std::optional<double> units_;
    std::optional<double> total_;
    double uniqueCount_ = 0;
    double leastListed_ = std::numeric_limits<double>::infinity();
    bool hasContributors_ = false;
    bool hasSortKey_ = false;
};

} // namespace

Measurement readContributorInsights(Lines& lines) {
    PiecesBuffer buffer(lines);
    std::istream stream(&buffer);
    InsightReport report;
    // Not strict, since pasted output may end in a prompt or a code fence.
    nlohmann::json::sax_parse(stream, &report, nlohmann::json::input_format_t::json, false, true);
    Measurement measurement = report.finish();
    const std::istreambuf_iterator<char> end;
    if (std::find(std::istreambuf_iterator<char>(&buffer), end, '{') != end)
        throw InputError("it holds more than one report; import one at a time");
    return measurement;
}

} // namespace hotlab
