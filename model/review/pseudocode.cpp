#include "model/review/pseudocode.h"

#include "model/advice/fix_words.h"
#include "model/base/quantity.h"
#include "model/base/zipf.h"
#include "model/systems/system.h"
#include "model/traffic/naming.h"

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

class PseudocodeWriter {
public:
    PseudocodeWriter(const Settings& settings, std::size_t family)
        : mitigations_(&settings.families[family].mitigations), salted_(saltedKeyNames(settings.families[family])),
          isStream_(systemOf(settings.cluster.kind).isAStream) {
        const Plan plan = compilePlan(settings);
        for (const TierIndex tier : plan.indexes())
            if (const int salts = plan.tiers[tier].keys.salts; salts > 1)
                saltedIndexes_.emplace_back(plan.tiers.size() > 2 ? fmt::format("index{}", tier) : "index", salts);
        const Source busiest = std::ranges::max(sourcesOf(settings, family), {}, [](const Source& key) {
            return std::tuple{key.isHot(), key.isSalted(), key.allPerS()};
        });
        data_ = busiest.data();
        for (const Source& source : sourcesOf(settings, family)) {
            hasExactData_ |= source.data() == Data::Exact;
            mayHaveExactData_ |= !source.legalMoves().staleReads;
            caches_ |= source.isCached();
            merges_ |= source.isMerged();
        }
        for (const HotKey& key : busiest.workload().hotKeys)
            if (key.capPerS > 0 || key.blocked)
                caps_.push_back(fmt::format("{}: {}", quotedInCode(key.key), key.blocked ? 0 : key.capPerS));
    }

    CodeLines lines() {
        constants();
        write();
        flush();
        read();
        return std::move(lines_);
    }

private:
    template <typename... Args>
    void add(fmt::format_string<Args...> format, Args&&... args) {
        lines_.push_back(fmt::format(format, std::forward<Args>(args)...));
    }

    bool hasBuckets() const { return mitigations_->bucket.sizeS > 0; }
    bool hasSalts() const { return !salted_.empty(); }
    bool hasCopies() const { return hasSalts() && mitigations_->salt.choice == SaltChoice::Copies; }

    void constants() {
        std::vector<std::string> names(salted_.size());
        std::ranges::transform(salted_, names.begin(), quotedInCode);
        if (hasSalts()) {
            add("N = {}", mitigations_->salt.n);
            add("SALTED = {}", shortList(names));
            if (mitigations_->salt.keepsOldName)
                add("salted(name, s) = name if s is 0, else {}", withSalt("name", "s"));
        }
        if (!caps_.empty())
            add("CAP = {}  # a second, over all app servers", shortList(caps_));
        if (!lines_.empty())
            add("");
    }

    std::string withSalt(std::string_view name, std::string_view salt) const {
        const std::string separator = quotedInCode(mitigations_->salt.separator);
        return mitigations_->salt.position == SaltPosition::Prefix ? fmt::format("{} + {} + {}", salt, separator, name)
                                                                   : fmt::format("{} + {} + {}", name, separator, salt);
    }

    std::string salted(std::string_view name, std::string_view salt) const {
        return mitigations_->salt.keepsOldName ? fmt::format("salted({}, {})", name, salt) : withSalt(name, salt);
    }

    std::string_view saltOfAWrite() const {
        switch (mitigations_->salt.choice) {
        case SaltChoice::RoundRobin:
            return "next_count() % N";
        case SaltChoice::Attribute:
            return "hash(value.attribute) % N";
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
        add("write(key, value):");
        refuse();
        if (merges_) {
            if (mayHaveExactData_)
                add("  if key holds, or may hold, exact data: return send(key, value)");
            add("  if key is a counter: pending[key] += value  # in this app server's memory");
            if (mitigations_->flush.overwrites)
                add("  else if key is one item: pending[key] = value  # with its time, so that the newest write wins");
            add("  else: send(key, value)");
            add("");
            add("send(key, value):");
        }
        add("  name = key{}",
            hasBuckets() ? fmt::format(R"( + ":" + floor(now_s / {}))", mitigations_->bucket.sizeS) : "");
        if (hasSalts())
            add("  if key in SALTED: {}name = {}", hasCopies() ? "for each s in 0 .. N-1, do the rest with " : "",
                salted("name", saltOfAWrite()));
        if (hasSalts() && !hasCopies() && data_ == Data::Collection && !isStream_ &&
            mitigations_->salt.choice != SaltChoice::Attribute)
            add("  # for items that are updated, take hash(item's id) % N, so that each has one name");
        for (const auto& [index, salts] : saltedIndexes_)
            add(R"(  value.{}_key += "#" + random(0 .. {}))", index, salts - 1);
        store();
        if (caches_ && mitigations_->cache.invalidateOnWrite)
            add("  cache.delete(key)");
        add("");
    }

    void store() {
        const std::string_view verb = data_ == Data::Log ? "append" : "put";
        constexpr std::string_view asToday = "write name as today, with its condition or transaction";
        if (mayHaveExactData_ && !isStream_)
            add("  {}{}", !legalMovesOf(data_).staleReads ? "" : "if key holds, or may hold, exact data, only ",
                asToday);
        if (legalMovesOf(data_).staleReads || isStream_)
            add("  {}(name, value)",
                isStream_ ? "produce" : fmt::format("store.{}", data_ == Data::Counter ? "increment" : verb));
    }

    void flush() {
        if (!merges_)
            return;
        add("every {}, and at shutdown:", formatDuration(mitigations_->flush.intervalS));
        add("  for key, {0} in take_all(pending): send(key, {0})", mitigations_->flush.overwrites ? "value" : "sum");
        add("");
    }

    void cachedRead() {
        const Cache& cache = mitigations_->cache;
        const std::string fill = fmt::format("cache.set(key, fetch(key), ttl = {})", formatDuration(cache.ttlS));
        add("  if key in cache{}: return cache[key]",
            cache.refill == Refill::Early ? " and not refresh_early(key)" : "");
        add("  return {}", cache.refill == Refill::SingleFlight ? "single_flight(key): " + fill : fill);
        add("");
        add("fetch(key):");
    }

    void read() {
        if (isStream_) {
            add("consume(name, value):");
            add("  handle({}, value){}", hasSalts() || hasBuckets() ? "key_of(name)" : "name",
                hasSalts() ? "  # a salted key's records come in any order" : "");
            return;
        }
        add("read(key):");
        refuse();
        if (caches_ && hasExactData_)
            add("  if key holds exact data: return fetch(key)");
        if (caches_)
            cachedRead();
        fetch();
        for (const auto& [index, salts] : saltedIndexes_) {
            add("");
            add("query({}_key):", index);
            add(R"(  return merge({0}.query({0}_key + "#" + s) for s in 0 .. {1}))", index, salts - 1);
        }
    }

    void fetch() {
        const Bucket& bucket = mitigations_->bucket;
        if (!hasSalts() && !hasBuckets()) {
            add("  return store.get(key)");
            return;
        }
        if (hasBuckets())
            add(R"(  names = [key + ":" + b for b in floor(now_s / {0}) down to floor((now_s - {1}) / {0})])",
                bucket.sizeS, bucket.readWindowS);
        else
            add("  names = [key]");
        if (hasSalts())
            add("  if key in SALTED: names = [{} for n in names, {}]", salted("n", "s"),
                hasCopies() ? "s = random(0 .. N-1)" : "s in 0 .. N-1");
        if (hasSalts() && mitigations_->salt.choice == SaltChoice::Attribute)
            add("  # a read that knows the attribute fetches only s = hash(attribute) % N");
        const char* combine = isOneItem(data_) ? "newest" : "merge";
        add("  return {}(store.get(n) for n in names)  # {}", data_ == Data::Counter ? "sum" : combine,
            hasBuckets() && bucket.read == BucketRead::Latest && !isOneItem(data_)
                ? "stop at the bucket that fills the page"
                : "in parallel");
    }

    const Mitigations* mitigations_;
    std::vector<std::string> salted_;
    bool isStream_;
    bool hasExactData_ = false;
    bool mayHaveExactData_ = false;
    bool caches_ = false;
    bool merges_ = false;
    Data data_ = Data::Counter; // of the key that matters most
    std::vector<std::pair<std::string, int>> saltedIndexes_;
    std::vector<std::string> caps_;
    CodeLines lines_;
};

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
        formats.push_back({"Their salt 0", plain, exampleOf(salted.front(), unsalted)});
    formats.push_back({(salted.empty() ? "Every key" : "The other keys") + forFamily(settings, family, "of"), plain,
                       exampleOf(backgroundKey(background.workload().keyPrefix, salt.topKeys + 1), unsalted)});
}

} // namespace

std::vector<std::string> pseudocodeOf(const Settings& settings) {
    CodeLines lines;
    for (std::size_t family = 0; family < settings.families.size(); ++family) {
        if (family > 0)
            lines.emplace_back();
        if (settings.families.size() > 1)
            lines.push_back(fmt::format("# The code{}", forFamily(settings, family)));
        std::ranges::move(PseudocodeWriter(settings, family).lines(), std::back_inserter(lines));
    }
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
