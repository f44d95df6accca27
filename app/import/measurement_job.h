#pragma once

#include "app/import/measurement_file.h"

#include <QObject>
#include <QThreadPool>
#include <atomic>

namespace hotlab {

/// Reads measurements off the window's thread. A new read cancels the one before, which then signals nothing more.
class MeasurementJob : public QObject {
    Q_OBJECT
public:
    using Read = std::function<std::optional<Measurement>(const ReadProgress&)>;

    MeasurementJob();
    ~MeasurementJob() override;

    void start(Read read);
    void cancel() { ++latestJob_; }

signals:
    void progressed(int percent);
    void finished(const hotlab::Measurement& measurement);
    void failed(const QString& message);

private:
    void run(quint64 job, const Read& read);
    void deliver(quint64 job, const std::function<void()>& signal);

    std::atomic<quint64> latestJob_ = 0;
    QThreadPool pool_;
};

} // namespace hotlab
