#include "model/traffic/salt.h"

#include <algorithm>
#include <numeric>

namespace hotlab {

std::vector<double> writeShares(const Salt& salt, const Salts& salts) {
    std::vector<double> shares(salts.written, salt.choice == SaltChoice::Weekday ? 0 : 1);
    if (salt.choice == SaltChoice::Weekday)
        shares[salts.today] = 1;
    if (salt.choice == SaltChoice::Weights)
        std::copy_n(salt.weights.begin(), std::min(salt.weights.size(), shares.size()), shares.begin());
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares)
        share /= total;
    return shares;
}

double pointReadShare(const Salt& salt, const Salts& salts) {
    return salt.choice == SaltChoice::Attribute && salts.written > 1 ? salt.pointReadShare : 0;
}

Salts SaltHistory::at(const Mitigations& mitigations, bool salted, double timeS) {
    const bool byDay = mitigations.salt.choice == SaltChoice::Weekday;
    const int n = byDay ? std::min(mitigations.salt.n, 7) : mitigations.salt.n;
    const int written = salted ? n : 1;
    if (written < written_)
        loweredAtS_ = timeS;
    written_ = written;
    const Bucket& bucket = mitigations.bucket;
    const bool agedOut =
        bucket.sizeS > 0 && bucketsAt(bucket, timeS).first > periodAt(loweredAtS_ - 2 * instantS, bucket.sizeS);
    most_ = agedOut ? written : std::max(most_, written);
    return {written, most_, byDay ? static_cast<int>(periodAt(timeS, dayS) % 7 % written) : 0};
}

} // namespace hotlab
