#include "model/base/all_cores.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace hotlab {

void onAllCores(std::size_t jobs, unsigned mostThreads, const Checkpoint& checkpoint,
                const std::function<void(std::size_t, const Checkpoint&)>& work) {
    std::atomic<std::size_t> started = 0;
    std::atomic<std::size_t> done = 0;
    std::mutex passing;
    const Checkpoint shared([&](double /*share*/) {
        const std::lock_guard lock(passing);
        checkpoint.pass(static_cast<double>(done) / static_cast<double>(jobs));
    });
    std::vector<std::future<void>> workers(
        std::min<std::size_t>(std::clamp(std::thread::hardware_concurrency(), 1U, mostThreads), jobs));
    for (std::future<void>& worker : workers)
        worker = std::async(std::launch::async, [&] {
            for (std::size_t job = started++; job < jobs; job = started++, ++done)
                work(job, shared);
        });
    for (std::future<void>& worker : workers)
        worker.get();
}

} // namespace hotlab
