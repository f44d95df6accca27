#pragma once

namespace hotlab {

/// A range of tokens, slots or sorted keys, where the whole key space runs from 0 to 1.
struct Arc {
    double from = 0;
    double to = 0;
    int shard = 0; // the primary
};

} // namespace hotlab
