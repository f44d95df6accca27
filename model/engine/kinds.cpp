#include "model/engine/kinds.h"

#include "model/placement/placements.h"
#include "model/scenario/dynamo_sizing.h"

namespace hotlab {
namespace {

/// A kind of cluster is one placement paired with one capacity model.
struct KindParts {
    PlacementPtr (*placement)(const Settings&);
    std::unique_ptr<Capacity> (*capacity)();
};

PlacementPtr tablePartitions(const Settings& settings) {
    return equalTokenRanges(static_cast<int>(dynamo::startingPartitions(settings.cluster)));
}

KindParts partsOf(Kind kind) {
    switch (kind) {
    case Kind::Cassandra:
        return {tokenRing, serverQueues};
    case Kind::DynamoDb:
        return {tablePartitions, dynamoTable};
    case Kind::Redis:
        return {hashSlots, serverQueues};
    case Kind::Kafka:
        return {kafkaPartitions, consumerQueues};
    case Kind::Bigtable:
        return {sortedTablets, serverQueues};
    case Kind::Hash:
        break;
    }
    return {tokenModulo, serverQueues};
}

} // namespace

PlacementPtr startingPlacement(const Settings& settings) {
    return partsOf(settings.cluster.kind).placement(settings);
}

std::unique_ptr<Capacity> capacityOf(Kind kind) {
    return partsOf(kind).capacity();
}

} // namespace hotlab
