#include "model/base/chance.h"

#include "model/base/limits.h"

#include <algorithm>

namespace hotlab {

double twoUniformsCdf(double x, double a, double b) {
    const double narrow = std::min(a, b);
    const double wide = std::max(a, b);
    if (x >= a + b)
        return 1;
    if (x <= 0)
        return 0;
    if (x < narrow)
        return x * x / (2 * a * b);
    if (x <= wide)
        return (x - narrow / 2) / wide;
    return 1 - (a + b - x) * (a + b - x) / (2 * a * b);
}

double quorumChanceOfAny(Op op, int needed, std::span<const double> chances) {
    // ways[k]: for a write, the chance that exactly k answer, or at the top at least k; for a read, the sum over sets
    // of k that all do. A write's sure answers are counted off first.
    const std::ptrdiff_t top = needed - (op == Write ? std::ranges::count(chances, 1.0) : 0);
    if (top <= 0)
        return 1;
    std::array<double, limits::replicas + 1> ways{1};
    for (const double chance : chances) {
        if (op == Write && chance == 1)
            continue;
        const double without = op == Write ? 1 - chance : 1;
        ways[top] += ways[top - 1] * chance;
        for (std::ptrdiff_t k = top - 1; k > 0; --k)
            ways[k] = ways[k] * without + ways[k - 1] * chance;
        ways[0] *= without;
    }
    if (op == Write)
        return ways[top];
    double sets = 1;
    for (int k = 0; k < needed; ++k)
        sets = sets * (static_cast<double>(chances.size()) - k) / (k + 1);
    return ways[needed] / sets;
}

} // namespace hotlab
