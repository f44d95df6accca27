#include "app/jobs/refresher.h"

namespace hotlab {

Refresher::Refresher(std::function<Job()> nextJob) : nextJob_(std::move(nextJob)) {
    QObject::connect(&background_, &Background::finished, &background_, [this] {
        if (outdated_)
            refresh();
    });
}

void Refresher::refresh() {
    outdated_ = background_.isBusy();
    if (outdated_)
        return;
    if (const Job job = nextJob_())
        background_.start([job](const Checkpoint& /*checkpoint*/) { return job(); });
}

void Refresher::cancel() {
    outdated_ = false;
    background_.cancel();
}

} // namespace hotlab
