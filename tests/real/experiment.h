#pragma once

#include "model/advice/fix.h"

#include <chrono>
#include <random>
#include <string>
#include <vector>

namespace hotlab::real {

/// One figure, from a real server and from the model.
struct Finding {
    enum class Unit : std::uint8_t { Share, Seconds, Count };

    std::string what;
    double measured = 0;
    double predicted = 0;
    Unit unit = Unit::Share;

    bool agrees() const {
        const std::array toleranceInOrderOfUnit{0.05, std::max(1.0, measured / 4), 0.0};
        return std::abs(measured - predicted) <= toleranceInOrderOfUnit.at(static_cast<std::size_t>(unit));
    }
};
using Findings = std::vector<Finding>;

/// The same scenario drives the server and the model.
struct Arrival {
    double atS = 0;
    std::string name;
    bool isHot = false;
    bool failed = true; // until it is answered in time
};

std::string saltedName(const std::string& key, const Salt& salt, std::uint64_t number);

/// The advisor's first fix that only salts, on the servers that the scenario has.
Fix advisedSalts(const Scenario& scenario);
/// Compares the writes that fail before that fix is applied at this time, and after.
Findings findingsOnAFix(const std::string& words, const Scenario& unfixed, double atS,
                        const std::function<std::vector<Arrival>(const Scenario&)>& drive);

/// The scenario's writes, as an open Poisson stream. Its one hot key is salted as it says.
std::vector<Arrival> arrivalsOf(const Scenario& scenario);

double failedShareOf(const std::vector<Arrival>& arrivals, bool ofHotKey, Span span);

/// From a time until the last failure: that which was measured, and that of the hot key in the model.
Finding recoveryOf(std::string what, const std::vector<Arrival>& arrivals, const Scenario& scenario, double fromS);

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
Findings redisFix();
Findings redisRollout();
Findings postgresRows();
Findings postgresFix();
Findings postgresRollout();

} // namespace hotlab::real
