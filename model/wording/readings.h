#pragma once

#include "model/results/moment.h"
#include "model/results/stations.h"
#include "model/wording/figure.h"

namespace hotlab {

// A screen has one span, that of its Moment. Whatever writes a figure on it takes the figure from here.

/// A figure of the moment's report, as the table of figures writes it in a sentence.
std::string readingOf(const Moment& moment, std::string_view pointer, std::size_t entry = 0);

/// Whether the loads are those of the worst second in a longer span. Their labels must then say so.
bool showsPeaks(const Report& report, bool byMeanLoad);

/// The figure that gives a station's load: of its hottest shard, if it has several.
FigureAt loadFigureOf(const Station& station, const Moment& moment);
double loadOf(const Station& station, const Moment& moment);

/// "182%", or "peak 182%".
std::string loadLabel(const Station& station, const Moment& moment);

/// "last 1 s", "next 1 s", or "over 15 s" for a span around the playhead.
std::string spanLabel(const Moment& moment);

/// "at 6 s". Far into a run it is "9 h 57 min into the run", which nobody takes for a time of day.
std::string whenInRun(double timeS);

} // namespace hotlab
