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
    if (salts.written == 1)
        return 0;
    if (salts.areCopies)
        return 1;
    return salt.choice == SaltChoice::Attribute ? salt.pointReadShare : 0;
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
    // Each copy has all the data, so no read needs one that is no longer written.
    const bool areCopies = mitigations.salt.choice == SaltChoice::Copies;
    most_ = agedOut || areCopies ? written : std::max(most_, written);
    return {written, most_, byDay ? static_cast<int>(periodAt(timeS, dayS) % 7 % written) : 0,
            mitigations.salt.keepsOldName, areCopies};
}

} // namespace hotlab
