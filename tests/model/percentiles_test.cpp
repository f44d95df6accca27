#include "model/base/chance.h"
#include "model/results/percentiles.h"
#include "tests/support/suites.h"

#include <bit>

namespace hotlab::test {

class PercentilesTest : public QObject {
    Q_OBJECT

    static constexpr double tolerance = 5e-5;

    static DistributionId exponential(Distributions& distributions, double meanS) {
        return distributions.add({.form = Distribution::Form::InShard, .time = {.serviceS = meanS, .mostS = 1e9}});
    }

    static double secondsAt(const Distributions& distributions, const Mixture& mixture, double share) {
        Percentiles percentiles(distributions);
        percentiles.setMixture(mixture);
        return percentiles.secondsAt(share, tolerance);
    }

    /// Goes through every set of the copies.
    static double quorumByCounting(Op op, int needed, const std::vector<double>& chances) {
        double sum = 0;
        double sets = 0;
        for (unsigned set = 0; set < 1U << chances.size(); ++set) {
            if (op == Read ? std::popcount(set) != needed : std::popcount(set) < needed)
                continue;
            double chance = 1;
            for (std::size_t copy = 0; copy < chances.size(); ++copy) {
                const double without = op == Read ? 1 : 1 - chances[copy];
                chance *= (set >> copy & 1U) != 0 ? chances[copy] : without;
            }
            sum += chance;
            ++sets;
        }
        return op == Read ? sum / sets : sum;
    }

private slots:
    void anExponentialHasItsClosedFormAtAnyScale() {
        for (const double meanS : {1e-7, 1e-3, 2.0, 1e5})
            for (const double share : {0.5, 0.99}) {
                Distributions distributions;
                VERIFY_NEAR(secondsAt(distributions, {{exponential(distributions, meanS), 7}}, share) / meanS,
                            -std::log(1 - share), 3 * tolerance);
            }
    }

    void theSlowestOfManyLegsMayComeLater() {
        Distributions distributions;
        std::array legs{MixtureTerm{exponential(distributions, 0.01), 100}};
        const std::array slowest{MixtureTerm{distributions.addCombined(Distribution::Form::Slowest, legs), 1}};
        const DistributionId later =
            distributions.add({.form = Distribution::Form::Later, .time = {.fixedS = 0.5}}, slowest);
        const double medianS = -0.01 * std::log(1 - std::pow(0.5, 0.01));
        VERIFY_NEAR(secondsAt(distributions, {{later, 1}}, 0.5), 0.5 + medianS, tolerance);
        // The same legs, with and without the delay: a quarter of all is the median of the quick half.
        VERIFY_NEAR(secondsAt(distributions, {{later, 1}, slowest.front()}, 0.25), medianS, tolerance);
        VERIFY_NEAR(secondsAt(distributions, {{later, 1}, slowest.front()}, 0.75), 0.5 + medianS, tolerance);
    }

    /// Of three like copies, two have answered in half of all writes when each has with chance a half.
    void aQuorumsMedianIsThatOfOneCopy() {
        Distributions distributions;
        const Mixture copies(3, {exponential(distributions, 1), 1});
        const DistributionId quorum =
            distributions.add({.form = Distribution::Form::Quorum, .needed = 2, .op = Write}, copies);
        VERIFY_NEAR(secondsAt(distributions, {{quorum, 1}}, 0.5), std::log(2), tolerance);
    }

    void aPercentileOfFixedTimesIsTheFirstThatReachesIt() {
        Distributions distributions;
        const DistributionId quick = distributions.add({.time = {.fixedS = 0.003}});
        const DistributionId slow = distributions.add({.time = {.fixedS = 4}});
        std::array halves{MixtureTerm{quick, 1}, MixtureTerm{slow, 1}};
        const DistributionId both = distributions.addCombined(Distribution::Form::Mix, halves);
        Percentiles percentiles(distributions);
        percentiles.setMixture({{both, 1}});
        VERIFY_NEAR(percentiles.secondsAt(0.5, tolerance) / 0.003, 1, tolerance);
        VERIFY_NEAR(percentiles.secondsAt(0.5, tolerance, 3.0) / 0.003, 1, tolerance);
        VERIFY_NEAR(percentiles.secondsAt(0.99, tolerance, 0.0) / 4, 1, tolerance);
        percentiles.setMixture({{slow, 1}, {Distributions::instant, 2}});
        QCOMPARE(percentiles.secondsAt(0.5, tolerance), 0.0);
        VERIFY_NEAR(percentiles.secondsAt(0.99, tolerance) / 4, 1, tolerance);
        percentiles.setMixture({});
        QCOMPARE(percentiles.secondsAt(0.99, tolerance), 0.0);
    }

    /// Each of 1,000 mixes has 400 neighbours out of 1,400 fixed times, which is too many parts to keep them all.
    void aSampleOfAHugeMixtureKeepsItsPercentiles() {
        constexpr int mixes = 1000;
        constexpr int partsOfEach = 400;
        const auto timeS = [](int index) { return 1e-4 * std::exp2(index / 100.0); };
        Distributions distributions;
        Mixture mixture;
        std::vector<int> indices;
        for (int mix = 0; mix < mixes; ++mix) {
            Mixture parts;
            for (int index = mix; index < mix + partsOfEach; ++index) {
                parts.push_back({distributions.add({.time = {.fixedS = timeS(index)}}), 1});
                indices.push_back(index);
            }
            mixture.push_back({distributions.addCombined(Distribution::Form::Mix, parts), 1});
        }
        std::ranges::sort(indices);
        for (const std::size_t percent : {50U, 99U})
            VERIFY_NEAR(secondsAt(distributions, mixture, static_cast<double>(percent) / 100) /
                            timeS(indices[indices.size() * percent / 100]),
                        1, 0.03);
    }

    void aQuorumsChanceIsThatOfItsSets() {
        for (const std::vector<double>& chances :
             {std::vector{0.3, 0.9}, std::vector{0.2, 0.5, 0.95}, std::vector{0.1, 1.0, 0.6, 0.0, 0.8}})
            for (const Op op : bothOps)
                for (int needed = 1; needed <= std::ssize(chances); ++needed)
                    VERIFY_NEAR(quorumChance(op, needed, chances), quorumByCounting(op, needed, chances), 1e-12);
    }

    void roundingNeverFailsAWriteWithEnoughSoundCopies() {
        for (int percent = 0; percent < 100; ++percent)
            for (std::size_t failing = 0; failing < 3; ++failing) {
                std::array chances{1.0, 1.0, 1.0};
                chances.at(failing) = percent / 100.0;
                QVERIFY(quorumChance(Write, 2, chances) == 1);
                QVERIFY(quorumChance(Write, 1, chances) == 1);
            }
    }
};

HOTLAB_SUITE(PercentilesTest);

} // namespace hotlab::test

#include "percentiles_test.moc"
