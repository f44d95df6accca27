#include "app/advice/background.h"

namespace hotlab {

Background::Background() {
    pool_.setMaxThreadCount(std::clamp(QThread::idealThreadCount() - 1, 1, 4));
    pool_.setThreadPriority(QThread::LowPriority);
}

Background::~Background() {
    cancel();
    pool_.waitForDone();
}

void Background::start(std::function<Delivery(const Proceed&)> work) {
    ++pending_;
    pool_.start([this, round = round_.load(), work = std::move(work)] {
        Delivery deliver;
        try {
            deliver = work([this, round] { return round == round_; });
        } catch (const std::exception& error) {
            deliver = [this, cause = QString::fromUtf8(error.what())] { emit failed(cause); };
        }
        QMetaObject::invokeMethod(this, [this, round, deliver] {
            if (round != round_)
                return;
            --pending_;
            if (deliver)
                deliver();
            if (!isBusy())
                emit finished();
        });
    });
}

void Background::cancel() {
    ++round_;
    pending_ = 0;
    pool_.clear();
}

} // namespace hotlab
