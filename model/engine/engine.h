#pragma once

#include "model/engine/accounts.h"
#include "model/engine/lull.h"
#include "model/engine/recorder.h"

namespace hotlab {

/// The state of a run, and one step of it. The Stepper decides where steps end.
class Engine {
public:
    /// The settings must stay in place for the whole run; `configure` says when they have changed.
    Engine(const Settings& settings, Run& run, const Checkpoint& checkpoint);

    void configure(double timeS);
    /// Makes what is due happen: splits, new names, cache expiries. Returns whether any rate has jumped.
    bool prepare(double timeS);
    void step(double fromS, double toS);
    /// Moves slow state across time that a sample stands for. `periodS` is the cycle that was sampled.
    void skip(const Tally& sample, double fromS, double lengthS, double periodS, bool coversBursts);
    void endFrame();
    /// Lets the last frame stand for the next one too.
    void repeatFrame(Span span, double periodS);
    /// What the run has cost so far, in steps of one place: about 50 ns each.
    double effort() const { return placeSteps_ + 3 * keys_.namesHashed() + store_.retries().cascaded() / 20; }

    /// Whether nothing moves until the next event, so that the length of a step does not matter.
    bool atRest() const { return store_.atRest() && !caches_.on() && buffers_.unflushed() == 0 && !keys_.isGrowing(); }

    void setHoppingBelow(double periodS);
    Recorder& recorder() { return recorder_; }
    const Keyspace& keys() const { return keys_; }
    const Caches& caches() const { return caches_; }
    const Store& store() const { return store_; }

private:
    CacheClient cacheClientOf(std::size_t group) const;
    void flow(double fromS, double toS);
    void endLull();
    void followPlaces();
    bool split(double timeS);
    Standing standing() const;

    const Settings* settings_;
    Run* run_;
    Keyspace keys_;
    WriteBuffers buffers_;
    Caches caches_;
    DemandMap demand_;
    Store store_;
    Outlooks outlooks_;
    Accounts accounts_;
    Recorder recorder_;
    Lull lull_;
    std::vector<GroupFlow> flows_;
    int crashedServers_;
    double hoppingBelowS_ = 0;
    double nowS_ = 0;
    double placeSteps_ = 0;
};

} // namespace hotlab
