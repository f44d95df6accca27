#include "model/results/noise.h"
#include "tests/support/suites.h"

#include <boost/math/distributions/poisson.hpp>
#include <map>

namespace hotlab::test {

class NoiseTest : public QObject {
    Q_OBJECT
private slots:
    void countsFollowPoissonsLaw_data() {
        QTest::addColumn<double>("mean");
        for (const double mean : {0.3, 4.9, 5.1, 12.0, 400.0})
            QTest::addRow("%g", mean) << mean;
    }

    void countsFollowPoissonsLaw() {
        QFETCH(double, mean);
        constexpr int draws = 200'000;
        Noise noise(7, 3);
        std::map<long, int> counts;
        for (int draw = 0; draw < draws; ++draw)
            ++counts[std::lround(noise.chanceOf(draw % 3, static_cast<float>(mean)) * mean)];
        // Kolmogorov's bound for one run in a thousand is 1.95 / sqrt(draws).
        double share = 0;
        for (const auto& [count, times] : counts) {
            share += static_cast<double>(times) / draws;
            VERIFY_NEAR(share, cdf(boost::math::poisson(mean), count), 0.0044);
        }
    }
};

HOTLAB_SUITE(NoiseTest);

} // namespace hotlab::test

#include "noise_test.moc"
