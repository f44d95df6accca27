#include "model/scenario/settings_rows.h"

namespace hotlab::setting_rows {

void addClient(Rows rows) {
    rows.add<&Client::appServers>("/client/app_servers", "App servers", countUpTo(1e5, 10000))
        .help("The servers that take requests. Each has its own write buffer, and may have its own cache.");
    rows.add<&Client::sdk>("/client/sdk", "SDK retries")
        .help("Uses an AWS SDK's attempts, backoff and retry quota instead of the settings below. The current default "
              "makes 4 attempts, Java 2.x makes 9, boto3 makes 10 (legacy) or 3 (standard), and older C++ makes 11.")
        .choices({{"custom", "As set below"},
                  {"standard", "Current default"},
                  {"java_2", "Java 2.x"},
                  {"boto3_legacy", "boto3 legacy"},
                  {"boto3_standard", "boto3 standard"},
                  {"cpp_legacy", "Older C++"}})
        .onlyFor({Kind::DynamoDb});
    rows.add<&Client::maxAttempts>("/client/max_attempts", "Attempts", {Unit::None, {1, 100}, {1, 20}})
        .help("How many times a request to a shard is tried, counting the first attempt.");
    rows.add<&Client::backoffMs>("/client/backoff_ms", "Backoff", milliseconds(1, 20000))
        .help("The wait before the first retry. With jitter, this is the longest that the wait can be.")
        .zeroMeans("None");
    rows.add<&Client::backoff>("/client/backoff", "Backoff style")
        .help("How the wait changes from one retry to the next. Doubling stops at 20 s. With jitter, each wait is a "
              "random time from 0 to its full length.")
        .choices({{"jittered", "Doubling with jitter"}, {"doubling", "Doubling"}, {"fixed", "Fixed delay"}});
    rows.add<&Client::deadlineMs>("/client/deadline_ms", "Deadline", milliseconds(10, 60000))
        .help("The client stops retrying this long after its first attempt.")
        .zeroMeans("Off")
        .timing(Timing::Step);
    rows.add<&Client::retryBudgetShare>("/client/retry_budget_share", "Retry budget",
                                        {Unit::Share, {0.0001, 100}, {0.01, 2, true}})
        .help("The most that retries may add to the traffic, as a share of all first attempts.")
        .zeroMeans("Off")
        .timing(Timing::Step);
    rows.add<&Client::crashedServers>("/client/crashed_servers", "Crash an app server", eventCount)
        .help("How many app servers have crashed so far. Each loses its unflushed writes and its own cache, and "
              "restarts at once.")
        .timing(Timing::Event);
}

} // namespace hotlab::setting_rows
