#pragma once

#include <functional>
#include <utility>

namespace hotlab {

/// What a checkpoint throws to end the work. It is no error, so no handler of errors catches it.
struct Abandoned {};

/// Lets long work report its progress and be cancelled. The work calls `pass` often, with the share of its present
/// stage that is done, and `pass` throws Abandoned once the work is no longer wanted.
class Checkpoint {
public:
    Checkpoint() = default;
    explicit Checkpoint(std::function<void(double)> watch) : watch_(std::move(watch)) {}

    void pass(double share) const {
        if (watch_)
            watch_(share);
    }
    /// For work that is this part of the whole.
    Checkpoint part(double fromShare, double toShare) const {
        return Checkpoint([whole = *this, fromShare, toShare](double share) {
            whole.pass(fromShare + share * (toShare - fromShare));
        });
    }

private:
    std::function<void(double)> watch_;
};

} // namespace hotlab
