#pragma once

namespace hotlab {

/// A range of tokens, slots or sorted keys, as a part of the whole from 0 to 1.
struct Arc {
    double from = 0;
    double to = 0;
    int shard = 0; // the primary
};

} // namespace hotlab
