#pragma once

#include "model/systems/system.h"

namespace hotlab::systems {

// Each is defined in the system's own file, and listed in `systemOf`.
System hashShards();
System cassandra();
System dynamoDb();
System redisCluster();
System kafka();
System bigtable();
System postgres();
System kinesis();

} // namespace hotlab::systems
