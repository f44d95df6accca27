#pragma once

#include "model/base/checkpoint.h"

#include <cstddef>

namespace hotlab {

/// Calls `work` with the number of each job, on as many threads as there are cores, up to a most, and returns when all
/// are done. The progress is the share of the jobs that are done.
void onAllCores(std::size_t jobs, unsigned mostThreads, const Checkpoint& checkpoint,
                const std::function<void(std::size_t, const Checkpoint&)>& work);

} // namespace hotlab
