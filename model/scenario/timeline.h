#pragma once

#include "model/base/time.h"
#include "model/scenario/setting.h"

#include <algorithm>

namespace hotlab {

/// The indices of a scenario's changes in the order in which they happen.
std::vector<std::size_t> changesInOrder(const Scenario& scenario);
/// After the start, and at or before a time; null if there is none.
const Change* latestChange(const Scenario& scenario, double timeS);

/// Walks forward through a valid scenario's changes and profiles. The scenario must outlive it.
class Timeline {
public:
    explicit Timeline(const Scenario& scenario);

    /// Moves to a time that is not earlier than the last one. Returns whether any setting was set.
    bool advanceTo(double timeS);
    /// The settings in effect. The scale and the profiles are already multiplied into the rates, and so are reset.
    const Settings& settings() const { return settings_; }
    /// Takes the ramps under way to a time before any of them ends, and starts no change on the way.
    void moveRamps(double timeS);
    double nextChangeS() const;
    double nextRampEndS() const;
    /// When a profile or the daily shape next moves a rate.
    double nextProfileStepS() const { return nextProfileStepS_; }
    double nextEventS() const { return std::min({nextChangeS(), nextRampEndS(), nextProfileStepS_}); }
    /// Whether the last advance switched anything at once.
    bool jumped() const { return jumped_; }
    /// Whether the last advance reached a profile's next step.
    bool stepped() const { return stepped_; }
    /// The length of the shortest ramp under way; `never` if there is none.
    double shortestRampS() const;

private:
    struct Ramp {
        Field field;
        double startS, lengthS, from, to;
    };
    void start(const Change& change);
    void set(const Field& field, const Value& value);
    void setRamps(double timeS);
    void multiplyRates();

    const Scenario* scenario_;
    Settings asSet_;
    Settings settings_;
    std::vector<std::size_t> order_;
    std::size_t next_ = 0;
    std::vector<Ramp> ramps_;
    double timeS_ = 0;
    double nextProfileStepS_ = never;
    bool jumped_ = false;
    bool stepped_ = false;
};

/// The settings in effect at a time; see Timeline::settings.
Settings settingsAt(const Scenario& scenario, double timeS);

} // namespace hotlab
