#include "app/files/files.h"
#include "model/lesson/figures.h"
#include "tests/window/lesson_driver.h"
#include "tests/window/text_faults.h"
#include "views/flow/flow_view.h"

#include <QLabel>

namespace hotlab::test {
namespace {

/// Reads the figures that are painted on a screen, and holds each against a report of its own on the screen's span.
class ScreenReader {
public:
    ScreenReader(Driver& user, QWidget& screen)
        : screen_(&screen), drawing_(user.window().lab()->runner()->drawing()),
          moment_(user.window().lab()->runner()->moment()), report_(reportOn(*drawing_->run, moment_.report.span)),
          figures_(report_) {}

    QStringList disagreements() {
        readMarkedShard();
        readTiles();
        readBanner();
        readLoadLabels();
        readKeysFigures();
        readNames();
        return faults_;
    }

    int figuresRead() const { return read_; }

private:
    QString figure(const QString& pointer) const {
        return QString::fromStdString(figures_.format(pointer.toStdString()));
    }
    QString shardsLoad(int shard) const {
        return figure(QString("/shards/%1/%2").arg(shard).arg(moment_.byMeanLoad ? "load" : "peak_load"));
    }
    QString hottest() const { return figure(moment_.byMeanLoad ? "/load/max" : "/load/peak"); }
    QString others(const char* limit) const {
        return figure(QString("/dynamodb/%1%2_load").arg(moment_.byMeanLoad ? "" : "peak_", limit));
    }
    bool isOfPeaks() const {
        return !moment_.byMeanLoad && (report_.span.lengthS() > 1.1 || report_.load.peak > 1.03 * report_.load.max);
    }

    QStringList textsOf(const QString& name) const {
        auto* widget = screen_->findChild<QWidget*>(name);
        QStringList texts = widget != nullptr && widget->isVisible() ? paintedTexts(*widget) : QStringList();
        return texts.replaceInStrings(QChar(0x2060), "");
    }

    QString labelText(const QString& name, const QString& part) const {
        const QWidget* widget = screen_->findChild<QWidget*>(name);
        return widget != nullptr && widget->isVisible() ? widget->findChild<QLabel*>(part)->text().remove(QChar(0x2060))
                                                        : QString();
    }

    void expect(const QString& where, const QString& shown, const QStringList& right) {
        ++read_;
        if (!right.contains(shown))
            faults_.push_back(QString("%1 gives %2, and the report %3").arg(where, shown, right.join(" or ")));
    }

    void expectMatch(const QString& text, const char* pattern, const QString& right) {
        if (const QRegularExpressionMatch match = QRegularExpression(pattern).match(text); match.hasMatch())
            expect('"' + match.captured() + '"', match.captured(1), {right});
    }

    /// By the report, and by the heatmap's own cells, whose noise is a few percent.
    void readMarkedShard() {
        expect("the marked shard", shardsLoad(moment_.shard), {hottest()});
        const Heat& heat = drawing_->series.shards;
        const std::size_t last = drawing_->frameAt(report_.span.toS - 1e-6);
        const std::size_t first = moment_.byMeanLoad ? last - (last - drawing_->frameAt(report_.span.fromS)) / 4
                                                     : drawing_->frameAt(report_.span.fromS + 1e-6);
        std::vector<double> loads(heat.rows);
        for (std::size_t frame = first; frame <= last; ++frame)
            for (std::size_t row = 0; row < heat.rows; ++row)
                loads[row] += heat.at(frame, row) / static_cast<double>(last - first + 1);
        const double most = std::ranges::max(loads);
        if (!isOfPeaks() && most > 0.5 && loads[static_cast<std::size_t>(moment_.shard)] < most / burstyPeak)
            faults_.push_back(
                QString("shard %1 is marked, and another is hotter at the span's end").arg(moment_.shard));
    }

    void readTiles() {
        if (const QString value = labelText("tile:hottest", "value"); !value.isEmpty()) {
            const QString label = labelText("tile:hottest", "label");
            expect(
                "the hottest tile", value,
                {label.contains("index") ? others("index") : (label.contains("Table") ? others("table") : hottest())});
            expect("whether the hottest tile is of a peak", label.contains("peak") ? "yes" : "no",
                   {isOfPeaks() ? "yes" : "no"});
        }
        const QString failing = labelText("tile:failing", "label");
        if (!failing.isEmpty())
            expect("the tile of failures", labelText("tile:failing", "value"),
                   {figure(failing.contains("lag") ? "/store/backlog"
                                                   : "/" + failing.section(' ', 0, 0).toLower() + "/failed_share")});
        for (const QWidget* tile : screen_->findChildren<QWidget*>(QRegularExpression("^tile:/(?!verdict)"))) {
            const QString value = labelText(tile->objectName(), "value").remove(" /s").remove("×");
            expect(tile->objectName(), value, {figure(tile->objectName().mid(5))});
        }
    }

    void readBanner() {
        const QString banner = labelText("verdict", "verdictText");
        if (const QRegularExpressionMatch named = QRegularExpression(R"( (\d+) (gets|peaks at) (\S+%))").match(banner);
            named.hasMatch()) {
            expect("the banner", named.captured(3), {shardsLoad(named.captured(1).toInt())});
            expect("the banner's verb", named.captured(2), {isOfPeaks() ? "peaks at" : "gets"});
        }
        expectMatch(banner, R"(busiest .* (\S+%))", hottest());
        expectMatch(banner, R"(hottest index .* (\S+%) of what)", others("index"));
        expectMatch(banner, R"(The table .* (\S+%) of the)", others("table"));
        expectMatch(banner, R"(cluster gets (\S+%))", figure("/load/mean"));
        if (banner.count(QRegularExpression(R"(\.( |$))")) > 1)
            faults_.push_back("the banner has several sentences: " + banner);
    }

    void readLoadLabels() {
        const QStringList beside = textsOf("loadBars");
        if (const QStringList percents = beside.filter("%"); !percents.isEmpty()) {
            expect("the heatmap's label", percents.constLast(), {hottest()});
            expect("whether the heatmap's label is of a peak", beside.contains("peak") ? "yes" : "no",
                   {isOfPeaks() ? "yes" : "no"});
        }
        if (auto* flow = dynamic_cast<FlowView*>(screen_->findChild<QWidget*>("flow"));
            flow != nullptr && flow->isVisible())
            for (const FlowRow& row : flow->scene()->flow.rows)
                if (row.station.shards.size() == 1 && row.isInUse)
                    expect("the flow's row " + QString::fromStdString(row.name),
                           QString::fromStdString(row.loadLabel).remove("peak "),
                           {shardsLoad(row.station.shards.front())});
        QStringList loads{others("table"), others("index")};
        for (int shard = 0; shard < std::ssize(report_.shards); ++shard)
            loads.push_back(shardsLoad(shard));
        for (QString label :
             (textsOf("flow") + textsOf("placementMap")).filter(QRegularExpression(R"(^(peak |≤)?\S+%$)")))
            expect("a row's label", label.remove("peak ").remove("≤"), loads);
    }

    void readKeysFigures() {
        const QString flow = textsOf("flow").join('\n');
        expectMatch(flow, R"((\S+%) (?:of attempts )?(?:time out|are throttled) on )",
                    figure(QString("/shards/%1/failed_share").arg(moment_.shard)));
        expectMatch(flow, R"((?:time out|are throttled) on \D+(\d+))", QString::number(moment_.shard));
        expectMatch(flow, R"((\S+ \w+) behind)", figure("/store/lag_s"));
        if (!moment_.hotKey)
            return;
        const QString key = QString("/hot_keys/%1/").arg(*moment_.hotKey);
        expectMatch(flow, R"((\S+) (?:writes|messages) /s)", figure(key + "writes/per_s"));
        expectMatch(flow, R"((\S+) reads /s)", figure(key + "reads/per_s"));
        expectMatch(flow, R"(fetches all (\S+))", figure(key + "fan_out"));
        expectMatch(flow, R"(merged into (\S+))", figure(key + "store_writes_per_s"));
        if (report_.reads.perS <= 1.0001 * report_.hotKeys[*moment_.hotKey].reads.perS)
            expectMatch(flow, R"((\S+%) hit)", figure("/cache/hit_share"));
        if (labelText("tile:fan_out", "label").contains("fetches"))
            expect("the tile of fan-out", labelText("tile:fan_out", "value"), {figure(key + "fan_out")});
        const QString sentences = labelText("fixCosts", "costsText") + " " + labelText("verdict", "verdictText");
        expectMatch(sentences,
                    qPrintable(" of " + QRegularExpression::escape(QString::fromStdString(moment_.key)) +
                               R"( fetches (\S+) keys)"),
                    figure(key + "fan_out"));
    }

    /// The flow has the names that the span's figures are of.
    void readNames() {
        auto* flow = dynamic_cast<FlowView*>(screen_->findChild<QWidget*>("flow"));
        if (flow != nullptr && flow->isVisible() && moment_.hotKey && moment_.timeS <= report_.span.fromS + 1)
            expect("the flow's salts", QString::number(flow->scene()->flow.path.salts.written),
                   {QString::number(report_.hotKeys[*moment_.hotKey].salts)});
    }

    QWidget* screen_;
    DrawingPtr drawing_;
    Moment moment_;
    Report report_;
    Figures figures_;
    QStringList faults_;
    int read_ = 0;
};

} // namespace

class OneClockTest : public QObject {
    Q_OBJECT

    static void listPresets() {
        QTest::addColumn<QString>("preset");
        for (const QString& name : presetNames())
            QTest::newRow(qPrintable(name)) << name;
    }

    /// At times that are spread over the run, and at and just after each change, where a span could hold two sets of
    /// settings.
    static QStringList disagreementsInRun(Driver& user) {
        const double durationS = user.scenario().start.durationS;
        std::vector<double> timesS{0.095 * durationS, 0.43 * durationS, durationS};
        const std::vector<Change>& changes = user.scenario().changes;
        for (const Change& change : std::span(changes).first(std::min<std::size_t>(changes.size(), 2)))
            timesS.insert(timesS.end(), {change.atS, change.atS + durationS / 200});
        QStringList faults;
        for (const double timeS : timesS) {
            user.window().lab()->playback()->seek(timeS);
            user.window().waitUntilDrawn();
            ScreenReader reader(user, user.window());
            for (const QString& fault : reader.disagreements())
                faults.push_back(QString("at %1 s: %2").arg(timeS).arg(fault));
            if (reader.figuresRead() < 6)
                faults.push_back("the screen's figures were not found");
        }
        return faults;
    }

private slots:
    void everyPresetsFiguresAgree_data() { listPresets(); }

    void everyPresetsFiguresAgree() {
        QFETCH(const QString, preset);
        Driver user({}, preset);
        QCOMPARE(disagreementsInRun(user).join('\n'), "");
    }

    void theyAgreeUnderFixes_data() {
        QTest::addColumn<QStringList>("settings");
        QTest::newRow("256 salts") << QStringList{"/mitigations/salt/n=256"};
        QTest::newRow("salts from 30 s") << QStringList{
            R"(/changes/1={"at_s": 30.04, "set": {"/mitigations/salt/n": 4}})"};
        QTest::newRow("salts from a frame's start")
            << QStringList{R"(/changes/1={"at_s": 30, "set": {"/mitigations/salt/n": 6}})"};
        QTest::newRow("short buckets") << QStringList{"/mitigations/bucket/size_s=2"};
        QTest::newRow("a cache and a flush")
            << QStringList{"/mitigations/cache/ttl_s=5", "/mitigations/flush/interval_s=1"};
        QTest::newRow("bursts in a day") << QStringList{"/changes=[]", "/duration_s=1d",
                                                        "/workload/hot_keys/0/writes_per_s=100",
                                                        "/workload/hot_keys/0/profile=[[37100,70],[37105,1]]"};
    }

    void theyAgreeUnderFixes() {
        QFETCH(const QStringList, settings);
        Driver user(settings);
        QCOMPARE(disagreementsInRun(user).join('\n'), "");
    }

    void everyPagesFiguresAgree_data() { listPresets(); }

    void everyPagesFiguresAgree() {
        QFETCH(const QString, preset);
        Driver user({}, preset);
        QStringList faults;
        const std::size_t pages = LessonWalk(user.scenario().lesson).pages().size();
        for (std::size_t page = 0; page < pages; ++page) {
            user.window().lessons()->presentPage(page);
            user.window().waitUntilDrawn();
            if (walkOf(user)->visibility() != Visibility::Everything)
                continue;
            QCOMPARE(user.window().lab()->runner()->moment().report.span.fromS, walkOf(user)->span().fromS);
            QVERIFY(screenOf(user)->findChild<QWidget*>("pageView")->isVisible());
            for (const QString& fault : ScreenReader(user, *screenOf(user)).disagreements())
                faults.push_back(QString("page %1: %2").arg(page + 1).arg(fault));
        }
        QCOMPARE(faults.join('\n'), "");
    }

    void aFigureFromAnotherSpanIsFound() {
        Driver user;
        user.find<QLabel>("tile:hottest", "value")->setText("93%");
        QCOMPARE(ScreenReader(user, user.window()).disagreements(),
                 QStringList{"the hottest tile gives 93%, and the report 182%"});
    }
};

HOTLAB_SUITE(OneClockTest);

} // namespace hotlab::test

#include "one_clock_test.moc"
