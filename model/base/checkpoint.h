#pragma once

#include <functional>
#include <utility>

namespace hotlab {

/// What a checkpoint throws to end the work. It is no error, so no handler of errors catches it.
struct Abandoned {};

/// Long work passes this often, with the share of its present piece that is done.
class Checkpoint {
public:
    Checkpoint() = default;
    explicit Checkpoint(std::function<void(double)> watch) : watch_(std::move(watch)) {}

    void pass(double share) const {
        if (watch_)
            watch_(share);
    }

private:
    std::function<void(double)> watch_;
};

} // namespace hotlab
