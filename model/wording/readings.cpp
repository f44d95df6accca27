#include "model/wording/readings.h"

#include "model/results/simulate.h"
#include "model/wording/judgement_words.h"

namespace hotlab {

std::string readingOf(const Moment& moment, std::string_view pointer, std::size_t entry) {
    const FigureAt figure{figureAt(pointer).figure, entry};
    return figure.format(figure.numberIn(moment.report));
}

bool showsPeaks(const Report& report, bool byMeanLoad) {
    constexpr double noticeablyHigher = 1.03;
    return !byMeanLoad &&
           (report.span.lengthS() > aboutASecondS || report.load.peak > noticeablyHigher * report.load.max);
}

FigureAt loadFigureOf(const Station& station, const Moment& moment) {
    static const std::array means{figureAt("/shards/0/load"), figureAt("/dynamodb/table_load"),
                                  figureAt("/dynamodb/index_load")};
    static const std::array peaks{figureAt("/shards/0/peak_load"), figureAt("/dynamodb/peak_table_load"),
                                  figureAt("/dynamodb/peak_index_load")};
    FigureAt figure = (moment.byMeanLoad ? means : peaks).at(static_cast<std::size_t>(station.of));
    if (!station.shards.empty())
        figure.entry = static_cast<std::size_t>(std::ranges::max(station.shards, {}, [&](int shard) {
            return shard < std::ssize(moment.loads) ? moment.loads[static_cast<std::size_t>(shard)] : -1;
        }));
    return figure;
}

double loadOf(const Station& station, const Moment& moment) {
    const FigureAt figure = loadFigureOf(station, moment);
    return figure.isMeasuredIn(moment.report) ? figure.numberIn(moment.report) : 0;
}

std::string loadLabel(const Station& station, const Moment& moment) {
    return (showsPeaks(moment.report, moment.byMeanLoad) ? "peak " : "") +
           loadFigureOf(station, moment).format(loadOf(station, moment));
}

std::string spanLabel(const Moment& moment) {
    const Span span = moment.report.span;
    const double frameS = moment.settings.durationS / RunOptions().frames;
    const char* which = span.toS <= moment.timeS + frameS + instantS ? "last " : "over ";
    return (span.fromS >= moment.timeS - instantS ? "next " : which) + formatDuration(span.lengthS());
}

std::string whenInRun(double timeS) {
    return timeS < 3600 ? "at " + clockText(timeS) : clockText(timeS) + " into the run";
}

} // namespace hotlab
