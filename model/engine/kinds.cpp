#include "model/engine/kinds.h"

#include "model/placement/placements.h"
#include "model/scenario/dynamo_sizing.h"

namespace hotlab {
namespace {

/// A kind of cluster is one placement paired with one capacity model.
struct KindParts {
    PlacementPtr (*placement)(const Settings&, const Checkpoint&);
    std::unique_ptr<Capacity> (*capacity)();
};

PlacementPtr tablePartitions(const Settings& settings) {
    return equalTokenRanges(static_cast<int>(dynamo::startingPartitions(settings.cluster)));
}

/// Only a ring can take long to make.
template <PlacementPtr (*make)(const Settings&)>
PlacementPtr quick(const Settings& settings, const Checkpoint& /*checkpoint*/) {
    return make(settings);
}

KindParts partsOf(Kind kind) {
    switch (kind) {
    case Kind::Cassandra:
        return {tokenRing, serverQueues};
    case Kind::DynamoDb:
        return {quick<tablePartitions>, dynamoTable};
    case Kind::Redis:
        return {quick<hashSlots>, serverQueues};
    case Kind::Kafka:
        return {quick<kafkaPartitions>, consumerQueues};
    case Kind::Bigtable:
        return {quick<sortedTablets>, serverQueues};
    case Kind::Hash:
        break;
    }
    return {quick<tokenModulo>, serverQueues};
}

} // namespace

PlacementPtr startingPlacement(const Settings& settings, const Checkpoint& checkpoint) {
    return partsOf(settings.cluster.kind).placement(settings, checkpoint);
}

std::unique_ptr<Capacity> capacityOf(Kind kind) {
    return partsOf(kind).capacity();
}

} // namespace hotlab
