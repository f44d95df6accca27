#pragma once

#include "app/jobs/background.h"

namespace hotlab {

/// Keeps something up to date off the window's thread, one job at a time. Requests during a job make one more.
class Refresher {
public:
    using Job = std::function<Background::Delivery()>;
    /// `nextJob` is called on the window's thread, and may return an empty job where there is nothing to do.
    explicit Refresher(std::function<Job()> nextJob);

    void refresh();
    void cancel();
    bool isBusy() const { return background_.isBusy(); }

private:
    std::function<Job()> nextJob_;
    bool outdated_ = false;
    Background background_;
};

} // namespace hotlab
