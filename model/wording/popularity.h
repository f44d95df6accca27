#pragma once

#include "model/results/moment.h"

namespace hotlab {

/// How the requests are shared out among the keys, for a curve of rank against frequency.
struct Popularity {
    struct Key {
        std::string label;
        double perS = 0;
    };

    std::vector<double> ranks; // of background keys, evenly spaced on a logarithmic axis
    std::vector<double> perS;
    std::string topKey; // "key:1 gets 61%"
    std::string summary;
    std::optional<Key> hotKey; // the one in focus, which has no rank
    Key limit;                 // the most that one shard can take of such requests
};

Popularity popularityOf(const Moment& moment);

/// Only the curve and its words, which need no run.
Popularity popularityOf(const Source& background);

} // namespace hotlab
