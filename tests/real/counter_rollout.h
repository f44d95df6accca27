#pragma once

#include "tests/real/experiment.h"

#include <functional>

namespace hotlab::real {

/// One app server's connections. Each call waits for its answer.
struct CounterClient {
    std::function<void(const std::string& name)> increment;
    std::function<std::int64_t(const std::string& name)> get; // 0 for a name that does not exist
};

/// Carries out the report's rollout of the advised salts for the scenario's one hot counter, while app servers keep
/// writing and reading it. Then does so in the wrong order on another key, to show that the checks can fail.
Findings findingsOnARollout(const std::string& system, const Scenario& scenario,
                            const std::function<CounterClient()>& connect);

} // namespace hotlab::real
