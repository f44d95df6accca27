#include "model/run/run.h"

#include <algorithm>

namespace hotlab {

const Frame& Run::frameAt(double timeS) const {
    const auto frame =
        std::ranges::partition_point(frames, [&](const Frame& f) { return f.span.toS < timeS - instantS; });
    return frame == frames.end() ? frames.back() : *frame;
}

std::span<const Frame> Run::framesIn(Span asked) const {
    const Frame* last = &frameAt(asked.toS);
    const Frame* first = std::min(&frameAt(asked.fromS + 2 * instantS), last);
    return {first, last + 1};
}

} // namespace hotlab
