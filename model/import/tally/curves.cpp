#include "model/import/tally/curves.h"

#include "model/base/limits.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>
#include <set>

namespace hotlab {
namespace {

/// Rates that are closer than this share of the higher one count as the same.
constexpr double sameRateShare = 0.02;
/// A curve whose peak is this many times its mean has a spike.
constexpr double spikeOverMean = 1.2;

/// The first piece of each run of pieces that is to become one.
using PieceStarts = std::vector<std::size_t>;

void absorbPiece(Curves& all, std::size_t into, std::size_t piece) {
    all.pieces[into] += all.pieces[piece];
    for (Curve& curve : all.curves)
        curve[into].add(curve[piece]);
}

Curves joinedAt(Curves all, const PieceStarts& starts) {
    for (std::size_t run = 0; run < starts.size(); ++run) {
        const std::size_t end = run + 1 < starts.size() ? starts[run + 1] : all.pieces.size();
        for (std::size_t piece = starts[run] + 1; piece < end; ++piece)
            absorbPiece(all, starts[run], piece);
        all.pieces[run] = all.pieces[starts[run]];
        for (Curve& curve : all.curves)
            curve[run] = curve[starts[run]];
    }
    all.pieces.resize(starts.size());
    for (Curve& curve : all.curves) {
        curve.resize(starts.size());
        curve.shrink_to_fit();
    }
    return all;
}

/// Joins the two neighbours that differ least, again and again, while they differ by less than 1 or there are more
/// than `most` pieces. From the bottom up, a short spike is never lost in the long calm around it.
template <typename Difference>
PieceStarts joinNeighbours(Curves all, std::size_t most, Difference difference) {
    const std::size_t count = all.pieces.size();
    PieceStarts starts{0};
    for (std::size_t piece = 1; piece < count; ++piece)
        if (difference(all, starts.back(), piece) == 0)
            absorbPiece(all, starts.back(), piece);
        else
            starts.push_back(piece);

    // A border is known by the piece that starts at it.
    using Border = std::pair<double, std::size_t>;
    std::priority_queue<Border, std::vector<Border>, std::greater<>> borders;
    std::vector<double> differences(count, -1);
    PieceStarts before(count + 1);
    PieceStarts after(count, count);
    const auto link = [&](std::size_t left, std::size_t right) {
        after[left] = right;
        before[right] = left;
        if (right < count)
            borders.emplace(differences[right] = difference(all, left, right), right);
    };
    for (std::size_t index = 1; index < starts.size(); ++index)
        link(starts[index - 1], starts[index]);
    for (std::size_t left = starts.size(); !borders.empty() && (borders.top().first < 1 || left > most);) {
        const auto [least, piece] = borders.top();
        borders.pop();
        if (least != differences[piece])
            continue;
        differences[piece] = -1;
        --left;
        const std::size_t into = before[piece];
        absorbPiece(all, into, piece);
        link(into, after[piece]);
        if (into > 0)
            link(before[into], into);
    }
    std::erase_if(starts, [&](std::size_t piece) { return piece > 0 && differences[piece] < 0; });
    return starts;
}

/// Twice the log of the likelihood ratio for two Poisson counts having different rates: a squared z-score.
double poissonDeviance(double a, double aShare, double b, double bShare) {
    const double rate = (a + b) / (aShare + bShare);
    const auto term = [rate](double count, double share) {
        return count > 0 ? count * std::log(count / share / rate) : 0;
    };
    return std::max(0.0, 2 * (term(a, aShare) + term(b, bShare)));
}

/// The steps of one curve that stand out.
PieceStarts ownSteps(const Curve& curve, const std::vector<double>& pieces, bool areCounts) {
    // The largest deviance that chance gives among n pieces grows as 2 ln n.
    const double byChance = 12 + 2 * std::log(static_cast<double>(pieces.size()));
    return joinNeighbours(
        {pieces, {curve}}, pieces.size(), [&](const Curves& one, std::size_t left, std::size_t right) {
            double most = 0;
            for (const Side side : allSides) {
                const double a = one.curves[0][left][side];
                const double b = one.curves[0][right][side];
                if (a + b == 0)
                    continue;
                const double aRate = a / one.pieces[left];
                const double bRate = b / one.pieces[right];
                const double apart = std::pow((aRate - bRate) / std::max(aRate, bRate) / sameRateShare, 2);
                most = std::max(
                    most, areCounts
                              ? std::min(apart, poissonDeviance(a, one.pieces[left], b, one.pieces[right]) / byChance)
                              : apart);
            }
            return most;
        });
}

/// Gives each run of pieces one rate. Returns the borders of the highest run, if it is a spike.
PieceStarts levelRuns(Curve& curve, const std::vector<double>& pieces, PieceStarts starts) {
    const Curves runs = joinedAt({pieces, {curve}}, starts);
    starts.push_back(pieces.size());
    double highest = spikeOverMean * sumOf(curve).total();
    PieceStarts spike;
    for (std::size_t run = 0; run < runs.pieces.size(); ++run) {
        for (std::size_t piece = starts[run]; piece < starts[run + 1]; ++piece) {
            curve[piece] = {};
            curve[piece].add(runs.curves[0][run], pieces[piece] / runs.pieces[run]);
        }
        if (const double rate = runs.curves[0][run].total() / runs.pieces[run]; rate > highest) {
            highest = rate;
            spike = {starts[run], starts[run + 1]};
        }
    }
    return spike;
}

/// A step counts by its size beside both its own curve's peak and the highest of all, so that a small key's noise does
/// not crowd out a large key's shape.
PieceStarts sharedSteps(const Curves& all, const std::vector<bool>& isKept) {
    std::vector<double> weights;
    weights.reserve(all.curves.size());
    for (const Curve& curve : all.curves)
        weights.push_back(peakOfCurve(curve, all.pieces));
    const double highest = std::ranges::max(weights);
    for (double& weight : weights)
        weight = weight > 0 ? 1 / std::sqrt(weight) / std::sqrt(highest) : 0;
    return joinNeighbours(all, limits::importedPieces, [&](const Curves& now, std::size_t left, std::size_t right) {
        const double perLeft = 1 / now.pieces[left];
        const double perRight = 1 / now.pieces[right];
        double most = 0;
        for (std::size_t index = 0; index < weights.size(); ++index)
            for (const Side side : allSides)
                most = std::max(most, weights[index] * std::abs(now.curves[index][left][side] * perLeft -
                                                                now.curves[index][right][side] * perRight));
        return most + (isKept[right] ? 3 : 1);
    });
}

} // namespace

double peakOfCurve(const Curve& curve, const std::vector<double>& pieces) {
    double peak = 0;
    for (std::size_t piece = 0; piece < curve.size(); ++piece)
        peak = std::max(peak, curve[piece].total() / pieces[piece]);
    return peak;
}

Curves simplified(Curves fine, bool areCounts) {
    std::set<std::size_t> borders;
    std::set<std::size_t> ofSpikes;
    for (Curve& curve : fine.curves) {
        const PieceStarts own = ownSteps(curve, fine.pieces, areCounts);
        const PieceStarts spike = levelRuns(curve, fine.pieces, own);
        borders.insert(own.begin(), own.end());
        ofSpikes.insert(spike.begin(), spike.end());
    }
    std::vector<bool> isKept;
    isKept.reserve(borders.size());
    for (const std::size_t border : borders)
        isKept.push_back(ofSpikes.contains(border));
    Curves all = joinedAt(std::move(fine), {borders.begin(), borders.end()});
    if (all.pieces.size() <= limits::importedPieces)
        return all;
    const PieceStarts shared = sharedSteps(all, isKept);
    return joinedAt(std::move(all), shared);
}

} // namespace hotlab
