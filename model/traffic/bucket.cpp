#include "model/traffic/bucket.h"

#include <algorithm>
#include <cmath>

namespace hotlab {

std::int64_t periodAt(double timeS, double periodS) {
    return static_cast<std::int64_t>(std::floor((timeS + instantS) / periodS));
}

double nextPeriodS(double timeS, double periodS) {
    return static_cast<double>(periodAt(timeS, periodS) + 1) * periodS;
}

BucketWindow bucketsAt(const Bucket& bucket, double timeS) {
    if (bucket.sizeS == 0)
        return {};
    return {true, periodAt(timeS - bucket.readWindowS, bucket.sizeS), periodAt(timeS, bucket.sizeS)};
}

double nextBucketEventS(const Bucket& bucket, double timeS) {
    return std::min(nextPeriodS(timeS, bucket.sizeS),
                    nextPeriodS(timeS - bucket.readWindowS, bucket.sizeS) + bucket.readWindowS);
}

} // namespace hotlab
