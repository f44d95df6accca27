#include "tests/real/counter_rollout.h"

#include "model/review/rollout.h"

#include <atomic>
#include <fmt/format.h>
#include <future>
#include <thread>

namespace hotlab::real {
namespace {

constexpr int writers = 4;
constexpr int readers = 3;
constexpr std::chrono::milliseconds betweenDeployments(400);

/// App servers, each on a thread of its own, which are switched to the salts one by one.
class Fleet {
public:
    Fleet(std::string key, Salt salt, const std::function<CounterClient()>& connect)
        : key_(std::move(key)), salt_(std::move(salt)), own_(connect()) {
        for (int writer = 0; writer < writers; ++writer)
            threads_.push_back(std::async(std::launch::async, &Fleet::keepWriting, this, writer, connect()));
        for (int reader = 0; reader < readers; ++reader)
            threads_.push_back(std::async(std::launch::async, &Fleet::keepReading, this, reader, connect()));
        std::this_thread::sleep_for(betweenDeployments);
    }
    Fleet(const Fleet&) = delete;
    Fleet& operator=(const Fleet&) = delete;
    ~Fleet() { stops_ = true; }

    void switchReaders() { deploy(saltedReaders_, readers); }
    /// Back too, and forth again, as the rollout allows.
    void switchWriters() {
        for (const int salted : {writers, 0, writers})
            deploy(saltedWriters_, salted);
    }

    /// Returns the total that a reader then gets.
    std::int64_t stop() {
        stops_ = true;
        for (std::future<void>& thread : threads_)
            thread.get();
        return totalBy(own_, true);
    }

    std::atomic<std::int64_t> sent = 0;
    std::atomic<std::int64_t> acknowledged = 0;
    std::atomic<std::int64_t> reads = 0;
    /// Those below the same reader's last, below what had been acknowledged before they began, or above what had been
    /// sent when they ended.
    std::atomic<std::int64_t> wrongReads = 0;

private:
    static void deploy(std::atomic<int>& salted, int wanted) {
        while (salted != wanted) {
            salted += salted < wanted ? 1 : -1;
            std::this_thread::sleep_for(betweenDeployments);
        }
    }

    std::int64_t totalBy(const CounterClient& client, bool knowsSalts) const {
        if (!knowsSalts)
            return client.get(key_);
        std::int64_t total = 0;
        for (int number = 0; number < salt_.n; ++number)
            total += client.get(saltedName(key_, salt_, number));
        return total;
    }

    void keepWriting(int writer, const CounterClient& client) {
        for (std::mt19937_64 random(writer); !stops_; ++acknowledged) {
            ++sent;
            client.increment(writer < saltedWriters_ ? saltedName(key_, salt_, random() % salt_.n) : key_);
        }
    }

    void keepReading(int reader, const CounterClient& client) {
        for (std::int64_t last = 0; !stops_; ++reads) {
            const std::int64_t least = std::max(last, acknowledged.load());
            last = totalBy(client, reader < saltedReaders_);
            wrongReads += last < least || last > sent ? 1 : 0;
        }
    }

    std::string key_;
    Salt salt_;
    CounterClient own_;
    std::atomic<int> saltedWriters_ = 0; // so many of the first
    std::atomic<int> saltedReaders_ = 0;
    std::atomic<bool> stops_ = false;
    std::vector<std::future<void>> threads_;
};

void carryOut(const std::vector<std::string>& steps, Fleet& fleet) {
    for (const std::string& step : steps)
        if (step.find("Deploy readers that add up all N names") != std::string::npos)
            fleet.switchReaders();
        else if (step.find("switch the writers to the new names") != std::string::npos)
            fleet.switchWriters();
        else if (!step.starts_with("Set the alarms"))
            throw std::runtime_error("the rollout has a step that is not carried out: " + step);
}

} // namespace

Findings findingsOnARollout(const std::string& system, const Scenario& scenario,
                            const std::function<CounterClient()>& connect) {
    const Settings fixed = withFix(scenario, advisedSalts(scenario)).start;
    const Salt& salt = fixed.families[0].mitigations.salt;
    const std::string& key = fixed.families[0].workload.hotKeys[0].key;
    std::vector<std::string> steps = rolloutSteps(scenario.start, fixed);
    Fleet fleet(key, salt, connect);
    carryOut(steps, fleet);
    const std::int64_t total = fleet.stop();

    std::ranges::reverse(steps);
    Fleet careless(key + ":careless", salt, connect);
    carryOut(steps, careless);
    careless.stop();
    const auto count = [](std::string what, std::int64_t measured, std::int64_t wanted) {
        return Finding{std::move(what), static_cast<double>(measured), static_cast<double>(wanted),
                       Finding::Unit::Count};
    };
    return {count(fmt::format("{}, a counter's rollout to {} salts: wrong reads among {}", system, salt.n,
                              fleet.reads.load()),
                  fleet.wrongReads, 0),
            count("the same: the total at the end", total, fleet.acknowledged),
            count("the same with the writers first: 1 if any read is wrong", careless.wrongReads > 0 ? 1 : 0, 1)};
}

} // namespace hotlab::real
