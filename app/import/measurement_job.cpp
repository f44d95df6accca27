#include "app/import/measurement_job.h"

namespace hotlab {

MeasurementJob::MeasurementJob() {
    pool_.setMaxThreadCount(1);
}

MeasurementJob::~MeasurementJob() {
    cancel();
    pool_.waitForDone();
}

void MeasurementJob::start(Read read) {
    pool_.start([this, job = ++latestJob_, read = std::move(read)] { run(job, read); });
}

void MeasurementJob::run(quint64 job, const Read& read) {
    int shownPercent = 0;
    const auto progress = [&](double share) {
        if (const int percent = qRound(share * 100); std::exchange(shownPercent, percent) != percent)
            deliver(job, [this, percent] { emit progressed(percent); });
        return job == latestJob_;
    };
    try {
        if (const std::optional<Measurement> result = read(progress))
            deliver(job, [this, measurement = *result] { emit finished(measurement); });
    } catch (const std::exception& error) {
        deliver(job, [this, message = QString::fromUtf8(error.what())] { emit failed(message); });
    }
}

void MeasurementJob::deliver(quint64 job, const std::function<void()>& signal) {
    QMetaObject::invokeMethod(this, [this, job, signal] {
        if (job == latestJob_)
            signal();
    });
}

} // namespace hotlab
