#include "model/review/renaming.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace hotlab {
namespace {

using Steps = std::vector<std::string>;

/// Whether every name that was written before is among those that are written now.
bool keepsEveryName(const Treatment& from, const Treatment& to) {
    const Salt& was = from.mitigations.salt;
    const Salt& is = to.mitigations.salt;
    const std::set before(from.salted.begin(), from.salted.end());
    const std::set after(to.salted.begin(), to.salted.end());
    const bool isSpeltAlike =
        was.position == is.position && was.separator == is.separator && was.keepsOldName == is.keepsOldName;
    return std::ranges::includes(after, before) && (before.empty() || (isSpeltAlike && is.n >= was.n)) &&
           (after == before || is.keepsOldName);
}

/// A counter's or a log's data stays where it is, and a read puts it together.
Steps stepsThatMoveNothing(Data data, bool keepsNames) {
    const bool counts = data == Data::Counter;
    Steps steps{fmt::format("Deploy readers that {} {}. Wait until no older reader is left, since it would miss what "
                            "is written under a new name.",
                            counts ? "add up" : "merge by time",
                            keepsNames
                                ? "all N names, the old ones among them"
                                : "the new names and all the old ones, which is more than the figures above allow for"),
                "Only then switch the writers to the new names, a few servers at first. To go back, switch only the "
                "writers back: the readers must keep every name that was ever written."};
    if (!keepsNames)
        steps.emplace_back(
            counts ? "Once no writer, retry or flush uses the retired names, their counts are final. Readers may then "
                     "add their sum as a constant instead of fetching them. Do not add it to a name in use."
                   : "Stop reading the retired names only when their entries have expired, or are no longer wanted.");
    return steps;
}

Steps memberSteps(const Treatment& from) {
    const bool mayDiffer = from.isSalted() && from.mitigations.salt.choice != SaltChoice::Attribute;
    return {fmt::format("Deploy readers that fetch the old names and the new, and take each member once.{}",
                        mayDiffer ? " Today's salts can leave a member under several names: add those up if they are "
                                    "counts, and else take the newest."
                                  : ""),
            "Pause the key's writes. Copy each member that belongs under another name to that name. When the reads "
            "under way have ended, delete it from its old name.",
            "Switch every writer to the member's own name, and only then resume. An old writer beside a new one would "
            "keep a member under two names, so going back needs a pause too."};
}

/// A read of copies asks only one name, so here the writers go first.
Steps copySteps() {
    return {"Make every writer write both the old names and the new. Wait until all do.",
            "Pause each key's writes for a moment, and store the value that a read returns: in every new copy or, if "
            "the new names are not copies, in one of them.",
            "Only then switch the readers to the new names. To go back, switch the readers back. Stop writing a "
            "retired name only when you no longer need to."};
}

Steps streamSteps() {
    return {"Deploy consumers that understand both the old keys and the new. What they keep for each key must not "
            "depend on the order of its records, or on one consumer seeing them all.",
            "Only then switch the producers, a few at first. Records that are already written stay where they are, and "
            "may be consumed after newer ones; if that matters, let the consumers catch up first."};
}

} // namespace

bool readsOldNames(Data data, const Treatment& from, const Treatment& to) {
    const Salt& is = to.mitigations.salt;
    const bool missesByAttribute = data == Data::Log && is.choice == SaltChoice::Attribute && is.pointReadShare > 0 &&
                                   is.n != from.mitigations.salt.n;
    return (data == Data::Counter || data == Data::Log) && !from.hasCopies() && !to.hasCopies() &&
           (!keepsEveryName(from, to) || missesByAttribute);
}

Steps saltSteps(Data data, const Treatment& from, const Treatment& to, bool isStream) {
    if (from.salted == to.salted && from.mitigations.salt == to.mitigations.salt)
        return {};
    if (isStream)
        return streamSteps();
    if (from.hasCopies() || to.hasCopies() || (isOneItem(data) && data != Data::Counter))
        return copySteps();
    return data == Data::Collection ? memberSteps(from) : stepsThatMoveNothing(data, !readsOldNames(data, from, to));
}

Steps bucketSteps(const Treatment& from, const Treatment& to, bool isStream) {
    if (from.mitigations.bucket.sizeS == to.mitigations.bucket.sizeS)
        return {};
    if (isStream)
        return streamSteps();
    return {fmt::format("Deploy readers that fetch the new names and also {}, and merge by time. Wait until no older "
                        "reader is left.",
                        from.hasBuckets() ? "the buckets of the old size" : "the name without a bucket"),
            "Only then switch the writers, and note when the last one did. From then on, a read needs the old names "
            "only if it reaches back before that time.",
            "The old names stop growing but do not shrink. Let their entries expire, or delete them when no read wants "
            "them."};
}

Steps indexSaltSteps(int saltsBefore, int salts) {
    if (salts == saltsBefore)
        return {};
    if (saltsBefore > 1)
        return {fmt::format("Deploy queries that ask {} salts.", std::max(saltsBefore, salts)),
                "Only then give new items the new salts. An item that has a salt keeps it."};
    return {"Deploy queries that ask every salt and the key without one, and take each item once.",
            "Only then make the writers give a salt to each item that has none.",
            "Give the remaining items theirs, slowly: each costs two index writes, and needs a condition that the item "
            "is unchanged. Then stop asking the key without a salt."};
}

} // namespace hotlab
