#pragma once

#include "model/import/amount.h"
#include "model/scenario/scenario.h"

namespace hotlab {

/// What an operation's name says.
struct OperationMeaning {
    std::optional<Side> side;      // nothing if it asks for no key
    std::optional<Data> data = {}; // that such writes make
};

/// For the names of HTTP, SQL, DynamoDB, memcached, Redis and the like, in any case. Nothing if it is not known.
std::optional<OperationMeaning> meaningOfOperation(std::string_view name);

/// For a write's name in lower case. Nothing for those that any data gets, such as a delete.
std::optional<Data> dataWrittenBy(std::string_view name);

} // namespace hotlab
