#include "model/review/pseudocode.h"

#include "model/advice/fix_words.h"
#include "model/base/quantity.h"
#include "model/base/zipf.h"
#include "model/review/key_sets.h"
#include "model/systems/system.h"
#include "model/traffic/naming.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab {
namespace {

using CodeLines = std::vector<std::string>;

constexpr std::size_t mostKeysInCode = 5;

std::string quotedInCode(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text)
        literal += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    return literal + '"';
}

std::string shortList(std::vector<std::string> entries) {
    if (entries.size() > mostKeysInCode) {
        const std::size_t more = entries.size() - mostKeysInCode;
        entries.resize(mostKeysInCode);
        entries.push_back(fmt::format("... {} more", more));
    }
    return fmt::format("{{{}}}", fmt::join(entries, ", "));
}

/// The write and the read of one set of keys.
class PseudocodeWriter {
public:
    explicit PseudocodeWriter(const KeySet& keys) : keys_(&keys), treatment_(keys.is) {
        readsOldNames_ = !keys.isAStream && (keys.readsOldNames() ||
                                             keys.was.mitigations.bucket.sizeS != keys.is.mitigations.bucket.sizeS);
        for (const Source& source : keys.sources) {
            const HotKey& key = source.key();
            hasTimestamps_ |= key.timestamp;
            if (key.capPerS > 0 || key.blocked)
                caps_.push_back(fmt::format("{}: {}", quotedInCode(key.key), key.blocked ? 0 : key.capPerS));
        }
    }

    CodeLines lines() {
        const bool isAsToday = treatment_ == Treatment() && caps_.empty() && !readsOldNames_;
        add("# {} ({}){}", keys_->name, legalMovesOf(keys_->data).noun, isAsToday ? ": written and read as today" : "");
        if (!isAsToday) {
            constants();
            write();
            keys_->isAStream ? consume() : read();
        }
        return std::move(lines_);
    }

private:
    template <typename... Args>
    void add(fmt::format_string<Args...> format, Args&&... args) {
        lines_.push_back(fmt::format(format, std::forward<Args>(args)...));
    }

    const Salt& salt() const { return treatment_.mitigations.salt; }
    bool holds(Data data) const { return keys_->data == data; }

    std::string_view arguments() const {
        constexpr std::array<std::string_view, 3> inOrderOfData{"amount", "entry", "member, value"};
        return keys_->data < Data::Item ? inOrderOfData.at(static_cast<std::size_t>(keys_->data)) : "value";
    }

    void constants() {
        if (treatment_.isSalted()) {
            std::vector<std::string> names(treatment_.salted.size());
            std::ranges::transform(treatment_.salted, names.begin(), quotedInCode);
            add("N = {}", salt().n);
            add("SALTED = {}{}", shortList(names), hasTimestamps_ ? "  # whatever time follows the key" : "");
            const std::string separator = quotedInCode(salt().separator);
            add("salted(name, s) = {}{}", salt().keepsOldName ? "name if s is 0, else " : "",
                fmt::format(fmt::runtime(salt().position == SaltPosition::Prefix ? "s + {} + name" : "name + {} + s"),
                            separator));
        }
        if (!caps_.empty())
            add("CAP = {}  # a second, over all app servers", shortList(caps_));
        add("");
    }

    std::string_view saltOfAWrite() const {
        switch (salt().choice) {
        case SaltChoice::RoundRobin:
            return "next_count() % N";
        case SaltChoice::Attribute:
            if (holds(Data::Collection))
                return "hash(member) % N";
            return holds(Data::Counter) ? "hash(the request's id) % N" : "hash(its attribute) % N";
        case SaltChoice::Weights:
            return "weighted_random(0 .. N-1)";
        case SaltChoice::Weekday:
            return "day_of_week() % N";
        case SaltChoice::Copies:
            return "s";
        case SaltChoice::Random:
            break;
        }
        return "random(0 .. N-1)";
    }

    void refuse() {
        if (!caps_.empty())
            add("  if key in CAP and over_rate(key, CAP[key]): refuse, and do not retry");
    }

    void write() {
        add("write(key, {}):{}", arguments(),
            holds(Data::Collection) && treatment_.isSalted() ? "  # a delete finds its name in the same way" : "");
        refuse();
        if (treatment_.isMerged())
            merge();
        const double bucketS = treatment_.mitigations.bucket.sizeS;
        add("  name = key{}", bucketS > 0 ? fmt::format(R"( + ":" + floor(now_s / {}))", bucketS) : "");
        if (treatment_.isSalted())
            add("  if key in SALTED: {}name = salted(name, {})",
                treatment_.hasCopies() ? "for each s in 0 .. N-1, do the rest with " : "", saltOfAWrite());
        add("  {}", store());
        if (treatment_.mitigations.cache.invalidateOnWrite)
            add("  cache.delete(key)");
        add("");
    }

    void merge() {
        const std::string_view held = holds(Data::Counter) ? "amount" : "value, time";
        add("  {}  # in this app server's memory",
            holds(Data::Counter) ? "pending[key] += amount" : "pending[key] = (value, now)");
        add("");
        add("every {}, and at shutdown:", formatDuration(treatment_.mitigations.flush.intervalS));
        add("  for key, {0} in take_all(pending): send(key, {0})", held);
        add("");
        add("send(key, {}):", held);
    }

    std::string store() const {
        const bool hasTime = holds(Data::Item) && treatment_.isMerged();
        if (keys_->isAStream)
            return fmt::format("produce(name, {}{})", arguments(), hasTime ? ", time" : "");
        if (hasTime)
            return "store.put_if_newer(name, value, time)";
        if (holds(Data::Item) && treatment_.hasCopies())
            return "store.put_if_newer(name, value, the write's time)  # so that all copies end alike";
        if (!legalMovesOf(keys_->data).staleReads)
            return "write name as today, with its condition or transaction";
        constexpr std::array<std::string_view, 4> inOrderOfData{"increment", "append", "put", "put"};
        return fmt::format("store.{}(name, {})", inOrderOfData.at(static_cast<std::size_t>(keys_->data)), arguments());
    }

    void consume() {
        add("consume(name, record):");
        add("  handle({}, record){}", treatment_.isSalted() || treatment_.hasBuckets() ? "key_of(name)" : "name",
            treatment_.isSalted() ? "  # a salted key's records come in any order, and to several consumers" : "");
    }

    void read() {
        add("read(key):");
        refuse();
        if (const Cache& cache = treatment_.mitigations.cache; treatment_.isCached()) {
            const std::string fill = fmt::format("cache.set(key, fetch(key), ttl = {})", formatDuration(cache.ttlS));
            if (cache.warmUpS > 0)
                add("  if random(0 .. 1) > cache.age / {}: return warm_cache.read(key)", formatDuration(cache.warmUpS));
            add("  if key in cache{}: return cache[key]",
                cache.refill == Refill::Early ? " and not refresh_early(key)" : "");
            add("  return {}", cache.refill == Refill::SingleFlight ? "single_flight(key): " + fill : fill);
            add("");
            add("fetch(key):");
        }
        if (treatment_.isSalted() || treatment_.hasBuckets() || readsOldNames_)
            fetchAll();
        else
            add("  return store.get(key)");
    }

    void fetchAll() {
        const Bucket& bucket = treatment_.mitigations.bucket;
        if (treatment_.hasBuckets())
            add(R"(  names = [key + ":" + b for b in floor(now_s / {0}) down to floor((now_s - {1}) / {0})])",
                bucket.sizeS, bucket.readWindowS);
        else
            add("  names = [key]");
        if (treatment_.isSalted())
            add("  if key in SALTED: names = [salted(n, s) for n in names, {}]",
                treatment_.hasCopies() ? "s = this app server's number % N" : "s in 0 .. N-1");
        if (readsOldNames_)
            add("  names += the key's other names from before the change  # until the rollout lets them go");
        if (treatment_.isSalted() && salt().choice == SaltChoice::Attribute && holds(Data::Collection))
            add("  # after the rollout, a read of one member needs only its own salt");
        if (holds(Data::Counter))
            add("  return sum(store.get(n) or 0 for n in names)  # in parallel; if any fails, the read fails");
        else
            add("  return {}(store.get(n) for n in names)  # {}",
                isOneItem(keys_->data) ? "newest" : (holds(Data::Log) ? "merge_by_time" : "union"),
                bucket.read == BucketRead::Latest && !isOneItem(keys_->data) ? "stop at the bucket that fills the page"
                                                                             : "in parallel");
    }

    const KeySet* keys_;
    Treatment treatment_;
    bool readsOldNames_ = false;
    bool hasTimestamps_ = false;
    std::vector<std::string> caps_;
    CodeLines lines_;
};

CodeLines indexCode(const Tier& index) {
    return {fmt::format("# {}'s key", index.name),
            "write(item):",
            fmt::format("  if item has no salt: item.salt = hash(item.id) % {}  # stored, and never changed",
                        index.keys.salts),
            R"(  item.index_key = value + "#" + item.salt)",
            "",
            "query(value):",
            fmt::format(R"(  return merge(index.query(value + "#" + s) for s in 0 .. {}))", index.keys.salts - 1)};
}

void addKeyFormats(std::vector<KeyFormat>& formats, const Settings& settings, std::size_t family) {
    constexpr std::int64_t someBucket = 17;
    const Source background = backgroundOf(settings, family);
    const Salt& salt = background.mitigations().salt;
    const Naming naming = namingAt(background, {}, 0);
    const std::string plain = naming.buckets.on ? "KEY:BUCKET" : "KEY";
    const auto exampleOf = [&](const std::string& key, int saltValue) {
        std::string name;
        storedName(name, key, naming, someBucket, salt, saltValue);
        return name;
    };
    const std::vector<std::string> salted = saltedKeyNames(*background.family);
    if (!salted.empty())
        formats.push_back(
            {listOf(salted),
             salt.position == SaltPosition::Prefix ? "SALT" + salt.separator + plain : plain + salt.separator + "SALT",
             exampleOf(salted.front(), salt.n - 1)});
    if (!salted.empty() && salt.keepsOldName)
        formats.push_back({"Salt 0 of " + listOf(salted), plain, exampleOf(salted.front(), unsalted)});
    if (!salted.empty() || naming.buckets.on)
        formats.push_back({(salted.empty() ? "Every key" : "The other keys") + forFamily(settings, family, "of"), plain,
                           exampleOf(backgroundKey(background.workload().keyPrefix, salt.topKeys + 1), unsalted)});
}

} // namespace

std::vector<std::string> pseudocodeOf(const Settings& from, const Settings& settings) {
    CodeLines lines;
    const auto add = [&](CodeLines more) {
        if (!lines.empty())
            lines.emplace_back();
        std::ranges::move(more, std::back_inserter(lines));
    };
    for (const KeySet& keys : keySetsOf(from, settings))
        add(PseudocodeWriter(keys).lines());
    for (const Tier& tier : compilePlan(settings).tiers)
        if (tier.keys.salts > 1)
            add(indexCode(tier));
    return lines;
}

std::vector<KeyFormat> keyFormatsOf(const Settings& settings) {
    std::vector<KeyFormat> formats;
    for (std::size_t family = 0; family < settings.families.size(); ++family)
        addKeyFormats(formats, settings, family);

    for (const Tier& tier : compilePlan(settings).tiers)
        if (tier.keys.salts > 1)
            formats.push_back({capitalized(tier.name) + "'s key", "VALUE#SALT",
                               fmt::format("{}:0#{}", tier.keys.prefix, tier.keys.salts - 1)});
    return formats;
}

} // namespace hotlab
