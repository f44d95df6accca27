#include "model/traffic/bucket.h"

#include <algorithm>
#include <cmath>

namespace hotlab {

namespace {

constexpr double partsOfABucket = 8;

} // namespace

Bucket windowForLatest(Bucket bucket, double reachS) {
    const double partS = bucket.sizeS / partsOfABucket;
    bucket.readWindowS = std::min(bucket.readWindowS, std::round(reachS / partS) * partS);
    return bucket;
}

BucketWindow bucketsAt(const Bucket& bucket, double timeS) {
    if (bucket.sizeS == 0)
        return {};
    return {true, periodAt(timeS - bucket.readWindowS, bucket.sizeS), periodAt(timeS, bucket.sizeS)};
}

double nextBucketEventS(const Bucket& bucket, double timeS) {
    return std::min(nextPeriodS(timeS, bucket.sizeS / (bucket.read == BucketRead::Latest ? partsOfABucket : 1)),
                    nextPeriodS(timeS - bucket.readWindowS, bucket.sizeS) + bucket.readWindowS);
}

} // namespace hotlab
