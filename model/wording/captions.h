#pragma once

#include "model/results/moment.h"
#include "model/wording/no_effect.h"

namespace hotlab {

/// What a setting's value means at this moment, with its price; empty where there is nothing to add to its label.
std::string captionOf(const Field& field, const Moment& moment, const IdleSettings& idle);

/// The keys that the salts apply to: "post:24", "3 keys", "no key".
std::string saltedKeysOf(const Family& family);

/// "16 hash shards", "Cassandra, 8 nodes".
std::string clusterLabel(const Settings& settings);

/// A few words for a change's mark on the plots. The change must set something.
std::string changeLabel(const Settings& start, const Change& change);

/// What the figures in the list of a shard's keys are.
std::string shardKeysSubtitle(const Moment& moment);

/// What is worth knowing about the keys on the shard in focus; often empty.
std::string shardNoteOf(const Moment& moment);

} // namespace hotlab
