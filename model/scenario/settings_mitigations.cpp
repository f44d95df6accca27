#include "model/scenario/settings_rows.h"

namespace hotlab::setting_rows {

void addMitigations(Rows rows) {
    rows.add<&Salt::n>("/mitigations/salt/n", "Salts, N", countUpTo(limits::salts, 256))
        .help("Splits a key into N stored names. A write goes to one of them, and a read fetches them all. If N is "
              "lowered during a run, reads still fetch the old names.");
    rows.add<&Salt::topKeys>("/mitigations/salt/top_keys", "Salted background keys", countUpTo(limits::keys, 1000))
        .help("How many of the most popular background keys are salted too.")
        .zeroMeans("None");
    rows.add<&Salt::separator>("/mitigations/salt/separator", "Salt separator")
        .help("The text between the key and its salt.");
    rows.add<&Salt::position>("/mitigations/salt/position", "Salt position")
        .help("A suffix gives KEY#3, and a prefix gives 3#KEY. In a system that sorts its keys, only a prefix spreads "
              "the load.")
        .choices({{"suffix", "Suffix"}, {"prefix", "Prefix"}});
    rows.add<&Salt::choice>("/mitigations/salt/choice", "Salt chosen by")
        .help("How a write picks its salt. With a hash of an attribute, a read that knows the attribute fetches only "
              "one salt. With copies, a write goes to all N names and a read to one.")
        .choices({{"random", "Chance"},
                  {"round_robin", "Round robin"},
                  {"attribute", "Hash of an attribute"},
                  {"weights", "Weights"},
                  {"weekday", "Day of the week"},
                  {"copies", "Copies"}});
    rows.add<&Salt::weights>("/mitigations/salt/weights", "Salt weights", {Unit::None, {0.000001, 1e9}})
        .help("When salts are chosen by weights: how often each salt is picked. A salt past the end of the list has "
              "weight 1.");
    rows.add<&Salt::pointReadShare>("/mitigations/salt/point_read_share", "Point reads", anyShare)
        .help("When salts are chosen by a hash of an attribute: the share of reads that know the attribute, and so "
              "fetch only one salt.");
    rows.add<&Salt::keepsOldName>("/mitigations/salt/keeps_old_name", "Salt 0 keeps the old name")
        .help("Salt 0 is the key's own name, with the data that it already holds, so nothing has to be moved.");
    rows.add<&Salt::dividesReads>("/mitigations/salt/divides_reads", "Salts divide a read")
        .help("A read of a log or collection gets 1 / N of its items from each salt, as when it fetches a whole set. "
              "Otherwise each salt returns as many items as the read wants.");
    rows.add<&Bucket::sizeS>("/mitigations/bucket/size_s", "Bucket size", seconds(0.1, 7 * 86400))
        .help("The length of a time bucket: every key gets a new stored name this often. Reading a counter then gives "
              "the count for the read window, not the total.")
        .zeroMeans("Off")
        .timing(Timing::Step);
    rows.add<&Bucket::readWindowS>("/mitigations/bucket/read_window_s", "Read window", seconds(1, 30 * 86400))
        .help("How far back in time a read looks. It fetches every bucket that overlaps this window.")
        .zeroMeans("Current bucket");
    rows.add<&Bucket::read>("/mitigations/bucket/read", "A read fetches")
        .help("A read of a log or collection fetches either every bucket in the read window, or only the latest items: "
              "newest bucket first, until it has enough items or reaches the end of the window.")
        .choices({{"window", "The whole window"}, {"latest", "The latest items"}});
    rows.add<&Cache::ttlS>("/mitigations/cache/ttl_s", "Cache TTL", seconds(0.01, 3600))
        .help("How long the cache holds a key's result from the moment it is filled.")
        .zeroMeans("Off");
    rows.add<&Cache::location>("/mitigations/cache/location", "Cache location")
        .help("Where results are cached: on separate cache servers, on each app server, or in the cluster itself under "
              "the key KEY:cache.")
        .choices({{"tier", "Its own tier"}, {"app", "Each app server"}, {"cluster", "In the cluster"}});
    rows.add<&Cache::refill>("/mitigations/cache/refill", "Cache refill")
        .help("Naive: every miss reads the store. Single flight: one miss reads the store, and the others wait for it. "
              "Early refresh: a random reader refreshes the entry just before it expires.")
        .choices({{"naive", "Naive"}, {"single_flight", "Single flight"}, {"early", "Early refresh"}});
    rows.add<&Cache::refillMs>("/mitigations/cache/refill_ms", "Refill time", milliseconds(1, 10000))
        .help("How long it takes to rebuild a cache entry, after the store has answered.")
        .zeroMeans("None");
    rows.add<&Cache::jitterShare>("/mitigations/cache/jitter_share", "TTL jitter", anyShare)
        .help("Each entry's TTL is shortened at random, by up to this share.");
    rows.add<&Cache::invalidateOnWrite>("/mitigations/cache/invalidate_on_write", "Invalidate on write")
        .help("Each write that reaches the store drops the key's entry from every cache.");
    rows.add<&Cache::timesEmptied>("/mitigations/cache/times_emptied", "Empty the cache", eventCount)
        .help("How many times the cache has been emptied so far.")
        .timing(Timing::Event);
    rows.add<&Cache::warmUpS>("/mitigations/cache/warm_up_s", "Cache warm-up", seconds(1, 3600))
        .help("A new or emptied cache takes over the reads gradually, in this time. Until then a warm cache takes the "
              "rest, such as the one that it replaces or a standby.")
        .zeroMeans("At once")
        .timing(Timing::Fixed);
    rows.add<&Flush::intervalS>("/mitigations/flush/interval_s", "Flush interval", seconds(0.001, 60))
        .help("Each app server merges a counter's increments and sends them this often.")
        .zeroMeans("Off");
    rows.add<&Flush::overwrites>("/mitigations/flush/overwrites", "Merge overwrites")
        .help("The writes of one item are merged too: each app server sends only its last. The values in between are "
              "never stored.");
}

} // namespace hotlab::setting_rows
