#include "model/import/readers.h"

#include "model/base/quantity.h"
#include "model/base/text.h"

#include <fmt/format.h>

namespace hotlab {
namespace {

ReaderPtr readerFor(const RecognisedText& text, const ReadOptions& options) {
    if (!options.candidates.empty() && !text.spec.hasRows() && text.spec.holdsTraffic())
        throw InputError("candidate keys are made of columns, so they need a table, JSON objects or an access log");
    if (options.answers.values == "counters" && text.spec.format != Format::Prometheus)
        throw InputError("--values", "only Prometheus's running totals can be read; export their rates instead");
    switch (text.spec.format) {
    case Format::Table:
    case Format::JsonObjects:
    case Format::AccessLog:
        return tableReader(options);
    case Format::Monitor:
        return monitorReader(options);
    case Format::TopPartitions:
        return topPartitionsReader(options);
    case Format::ConsumerGroup:
        return consumerGroupReader();
    case Format::Insights:
        return insightsReader(options);
    case Format::CloudWatch:
        return cloudWatchReader(options);
    case Format::Prometheus:
        return prometheusReader(options);
    case Format::HotKeys:
        throw InputError("the counters of redis-cli --hotkeys grow with the logarithm of the requests and fade with "
                         "time, so they give no rates; capture a few seconds of redis-cli monitor instead");
    case Format::Scenario:
        throw InputError("this is a scenario, not a measurement; open it instead of importing it");
    case Format::DescribeTable:
    case Format::ClusterNodes:
    case Format::Ring:
        throw InputError("this describes a cluster and has no traffic; import a measurement, and give this file as its "
                         "cluster with --cluster");
    default:
        throw InputError(
            text.firstLine +
            " is not the start of a known format. Hotlab imports tables of keys or requests, such as "
            "key,reads,writes or time,key,op; a web server's log; Redis MONITOR; nodetool toppartitions; Contributor "
            "Insights; and series from CloudWatch, Prometheus and Grafana");
    }
}

/// Reads texts in turn with one reader. The first one's columns have their roles in all of them.
class TextsReader {
public:
    TextsReader(const ReadOptions& options, ReadSpec& spec) : options_(&options), later_(options), spec_(&spec) {}

    void read(NamedText& named, bool isAlone) {
        RecognisedText text(std::move(named.source), reader_ ? later_ : *options_);
        text.name = isAlone ? std::string_view() : named.name;
        if (text.firstLine.empty()) // as a log is that has just been rotated
            return;
        if (reader_ && text.spec.format != spec_->format)
            throw InputError(text.firstLine + " does not start the same format as " + firstName_ +
                             "; import them one at a time");
        if (!reader_)
            *spec_ = text.spec; // in case the next step throws
        text.findRoles(reader_ ? later_ : *options_, reader_ ? spec_->names : std::vector<std::string>());
        if (!isAlone && text.table && text.table->head.empty())
            return;
        if (reader_)
            expectNoNewRole(text.spec);
        else
            startWith(text, named.name);
        reader_->read(text);
        linesAbove_ += text.linesAbove;
    }

    std::vector<Measurement> finish(const std::string& source) {
        if (!reader_)
            throw InputError("it is empty");
        std::vector<Measurement> measurements = reader_->finish();
        for (Measurement& measurement : measurements) {
            measurement.source = source;
            measurement.skippedRows += linesAbove_;
            for (std::size_t role = 0; !spec_->hasRows() && role < ColumnRoleCount; ++role)
                if (options_->columns[role] && !(role == KeyColumn && spec_->format == Format::Prometheus))
                    measurement.notes.push_back(
                        fmt::format("--{} is not used: the file is not a table.", columnRoleWords[role].option));
        }
        return measurements;
    }

private:
    void startWith(const RecognisedText& text, const std::string& name) {
        *spec_ = text.spec;
        reader_ = readerFor(text, *options_);
        firstName_ = name;
        const ColumnChoices found = spec_->columnChoices();
        for (std::size_t role = 0; role < ColumnRoleCount; ++role)
            if (found[role] && found[role] != noColumn)
                later_.columns[role] = found[role];
    }

    /// Sizes and results may start in a later file. Any other column would change what a row means.
    void expectNoNewRole(const ReadSpec& later) const {
        for (std::size_t role = 0; role < BytesColumn; ++role)
            if (const std::optional<RoleColumn>& column = later.roles.of[role]; column && !spec_->roles.of[role])
                throw InputError(
                    fmt::format("{} has {}, and {} has no such column; give --{} none, or import them one at a time",
                                cited(later.nameOf(column->index)), columnRoleWords[role].meaning, firstName_,
                                columnRoleWords[role].option));
    }

    const ReadOptions* options_;
    ReadOptions later_;
    ReadSpec* spec_;
    ReaderPtr reader_;
    std::string firstName_;
    std::int64_t linesAbove_ = 0;
};

} // namespace

Measurement& ToolReader::rank(Sampling sampling, double unlistedKeys) {
    tally_.close(measurement_, sampling, times_);
    if (keys_)
        keys_->settle(measurement_);
    tally_.rankInto(measurement_, options_.answers, unlistedKeys);
    return measurement_;
}

std::string namesOfFiles(std::string_view first, std::size_t files) {
    return files < 2
               ? std::string(first)
               : fmt::format("{} and {}", first, countOf(static_cast<double>(files - 1), "more file", "more files"));
}

std::vector<Measurement> readMeasurements(std::vector<NamedText> texts, const ReadOptions& options, ReadSpec& spec) {
    TextsReader reader(options, spec);
    std::string reading;
    try {
        for (NamedText& text : texts) {
            reading = text.name;
            reader.read(text, texts.size() == 1);
        }
        const std::string& first = texts.front().name;
        reading = namesOfFiles(first, texts.size());
        return reader.finish(namesOfFiles(first.substr(first.find_last_of("/\\") + 1), texts.size()));
    } catch (const InputError& error) {
        throw InputError(reading, error.what());
    }
}

} // namespace hotlab
