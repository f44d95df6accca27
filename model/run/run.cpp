#include "model/run/run.h"

#include <algorithm>

namespace hotlab {

const Frame& Run::frameAt(double timeS) const {
    const auto frame =
        std::ranges::partition_point(frames, [&](const Frame& f) { return f.span.toS < timeS - instantS; });
    return frame == frames.end() ? frames.back() : *frame;
}

std::span<const Frame> Run::framesIn(Span span) const {
    const Frame* last = &frameAt(span.toS);
    const Frame* first = std::min(&frameAt(span.fromS + 2 * instantS), last);
    return {first, last + 1};
}

} // namespace hotlab
