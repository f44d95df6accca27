#include "model/traffic/bucket.h"

#include <algorithm>
#include <cmath>

namespace hotlab {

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
