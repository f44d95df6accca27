#include "views/style/glossary.h"

#include "model/base/quantity.h"
#include "model/run/health.h"
#include "views/style/widgets.h"

#include <QRegularExpression>

namespace hotlab {

std::span<const GlossaryEntry> glossary() {
    static const QString pastHealthy = "past " + qt(formatPercent(healthyLoad)) + " of its limit";
    static const std::vector<GlossaryEntry> entries{
        {"Auto scaling", "adjusts a provisioned table's capacity to follow its use, with a delay of some minutes.",
         "auto scaling"},
        {"Backlog", "work left from an earlier overload. Requests wait behind it although the load now fits.",
         "backlog"},
        {"Bucket",
         "a period of time, such as a day. Its number is added to a key, so each period is stored under a new name.",
         "bucket"},
        {"Burst bank", "unused capacity that a provisioned DynamoDB table saves up, and spends on a spike.", "bank"},
        {"Bystanders",
         "all the keys that are not hot keys. Their requests fail too when they share a shard with a hot key.",
         "bystander"},
        {"Cache hit", "a read that is answered without fetching the data from the store.", R"(hits?\b)"},
        {"Connection pool",
         "the few connections to a server that all requests share. A request keeps its connection until it is done.",
         "pool|connection"},
        {"Consumer lag", "the messages in a Kafka partition that its consumer has not reached yet.", R"(lag\b)"},
        {"Events engine",
         "simulates single requests. It is used when an overload is combined with fan-out, a cache or retries.",
         "events engine"},
        {"Fan-out",
         "how many keys one read must fetch, because of salts or buckets. The read is as slow as the slowest of them.",
         "fan-out|read fetches"},
        {"Fluid engine",
         "simulates request rates instead of single requests, so it is fast however heavy the traffic is.", "fluid"},
        {"Flush", "app servers add up a counter's increments in a buffer, and write the sums once an interval.",
         "flush|buffer"},
        {"Hash", "a number worked out from a name, which picks its shard. Similar names get unrelated numbers.",
         "hash"},
        {"Headroom",
         "the factor by which this run's traffic can grow before it reaches a limit. Under 1, a limit is already "
         "exceeded.",
         "headroom"},
        {"Hot key", "a key whose own traffic takes a shard " + pastHealthy + ". More shards cannot cure it.",
         "hot key"},
        {"Hot shard", "a shard " + pastHealthy + " from several keys together, while others have room.", "hot shard"},
        {"Limited", "the cluster is healthy, but a rate cap or a block refuses some requests on purpose.", "limited"},
        {"Load", "what is asked of a shard, as a share of what it can serve. Above 100%, requests wait or fail.",
         "load|hottest"},
        {"p99", "the time within which 99 of 100 successful requests are answered.", "p99|latency"},
        {"Replica", "a copy of a key on another machine. Every copy takes every write, and the copies share the reads.",
         "replica"},
        {"Retry amplification", "how many attempts reach the store for each request, retries included.", "retr[yi]"},
        {"Retry storm", "an overload that retries keep going. First attempts alone would fit.", "retry storm"},
        {"Row lock", "lets one transaction at a time change a row. The others wait, and keep their connections.",
         "lock|transaction time"},
        {"Salt", "a number added to a key, so that its writes spread over N names. A full read must fetch them all.",
         "salt"},
        {"Serving late",
         "doing a request's work after its client has given up. Such a write is reported as failed, but is still "
         "applied.",
         "overload|applied again"},
        {"Shard", "one part of the store, with its own limit: a node, a partition or a tablet server.",
         "shard|partition|node|tablet"},
        {"Skew", "how uneven the background keys are: the key of rank r gets a share in proportion to 1 / r^skew.",
         "skew"},
        {"Slot", "one of the 16,384 groups that Redis Cluster hashes keys into. Each shard owns some.", "slot"},
        {"Stale", "an answer that lacks the latest writes, because of a cache or a buffer.", "stale"},
        {"Stampede", "many reads that miss an expired cache entry together, and all go to the store.", "stampede"},
        {"Stored name", "a key as the store sees it, with its salt and its time bucket added.", "stored (name|key)"},
        {"Throttled", "refused at once by DynamoDB or Kinesis, because a shard or the table is over its limit.",
         "throttl"},
        {"Timing out", "failed, because the shard's queue was longer than the timeout.", "tim(ing|es?|ed) out"},
        {"Token", "a name's hash in Cassandra: its place on the ring. The next node clockwise owns it.", "token"},
        {"Tombstone", "the mark that Cassandra keeps of a deleted item. Reads must step over it.", "tombstone"},
        {"Too large", "a log or collection has piled up more under one stored name than the system handles well.",
         "too large"},
        {"TTL", "time to live: how long a cache keeps an answer before it asks the store again.", "ttl"},
        {"Undersized", "the whole cluster or table is short of capacity, however evenly the keys are spread.",
         "undersized"},
        {"Unit", "DynamoDB's measure of work: a write of 1 KB, or a strongly consistent read of 4 KB.", R"(units?\b)"},
        {"Writes at risk", "increments that are only in an app server's memory. A crash loses them.", "at risk"},
    };
    return entries;
}

QString glossaryTip(const QString& about, const QString& help) {
    static const std::vector<QRegularExpression> patterns = [] {
        std::vector<QRegularExpression> all;
        for (const GlossaryEntry& entry : glossary())
            all.emplace_back(QString(R"(\b(%1))").arg(entry.pattern), QRegularExpression::CaseInsensitiveOption);
        return all;
    }();
    QStringList paragraphs{help};
    for (std::size_t index = 0; index < patterns.size(); ++index)
        if (about.contains(patterns[index]))
            paragraphs.push_back(QString(glossary()[index].term) + ": " + glossary()[index].meaning);
    paragraphs.removeAll(QString());
    return paragraphs.isEmpty() ? QString() : plainTip(paragraphs.join("\n\n"));
}

} // namespace hotlab
