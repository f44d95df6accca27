#pragma once

#include "model/results/report.h"

#include <chrono>
#include <random>
#include <string>
#include <vector>

namespace hotlab::real {

/// One figure, from a real server and from the model.
struct Finding {
    enum class Unit : std::uint8_t { Share, Seconds };

    std::string what;
    double measured = 0;
    double predicted = 0;
    Unit unit = Unit::Share;

    bool agrees() const { return std::abs(measured - predicted) <= (unit == Unit::Share ? 0.05 : measured / 4); }
};
using Findings = std::vector<Finding>;

/// The same scenario drives the server and the model.
struct Arrival {
    double atS = 0;
    std::string name;
    bool isHot = false;
    bool failed = true; // until it is answered in time
};

/// The scenario's writes, as an open Poisson stream. Its one hot key is salted as it says.
std::vector<Arrival> arrivalsOf(const Scenario& scenario);

double failedShareOf(const std::vector<Arrival>& arrivals, bool ofHotKey, Span span);

Report predictionFor(const Scenario& scenario, Span span);

class Clock {
public:
    double nowS() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Returns when one of the sockets can be read, or after a millisecond.
void waitForAny(const std::vector<int>& sockets);

// Each starts its own servers, and stops them.
Findings redisLoads();
Findings redisSpike();
Findings redisSpikeWithRetries();
Findings postgresRows();

} // namespace hotlab::real
