#include "model/file/scenario_file.h"
#include "model/scenario/edits.h"
#include "model/scenario/timeline.h"
#include "model/systems/validation.h"
#include "model/wording/vocabulary.h"
#include "tests/support/suites.h"

namespace hotlab {

class EditsTest : public QObject {
    Q_OBJECT

    const Field salts_ = fieldAt("/mitigations/salt/n");
    const Field crashes_ = fieldAt("/client/crashed_servers");
    // Listed out of order on purpose.
    const Scenario scenario_ = readScenario(R"({
        "workload": {"hot_keys": [{"key": "a"}, {"key": "b"}, {"key": "hot:1"}]},
        "changes": [
            {"at_s": 40, "set": {"/mitigations/salt/n": 2, "/workload/hot_keys/1/reads_per_s": 5}},
            {"at_s": 10, "ramp_s": 10, "set": {"/mitigations/salt/n": 8}},
            {"at_s": 20, "set": {"/workload/hot_keys/1/writes_per_s": 7}},
            {"at_s": 30, "set": {"/workload/hot_keys/2/writes_per_s": 9}}]})");

    static int saltsAt(const Scenario& scenario, double timeS) {
        return settingsAt(scenario, timeS).families[0].mitigations.salt.n;
    }
    static int crashesAt(const Scenario& scenario, double timeS) {
        return settingsAt(scenario, timeS).client.crashedServers;
    }

private slots:
    void theTargetOfTheLatestChangeGoverns() {
        for (const auto& [timeS, n] : {std::pair{9.9, 1}, {10, 8}, {12, 8}, {40, 2}}) {
            QCOMPARE(std::get<double>(governingValue(scenario_, salts_, timeS)), n);
            QCOMPARE(governingSettings(scenario_, timeS).families[0].mitigations.salt.n, n);
        }
    }

    void aWholeRunEditReplacesOnlyTheGoverningValue() {
        const Scenario early = editedForWholeRun(scenario_, salts_, 3.0, 5);
        QCOMPARE(saltsAt(early, 0), 3);
        QVERIFY(early.changes == scenario_.changes);
        const Scenario late = editedForWholeRun(scenario_, salts_, 3.0, 25);
        QVERIFY(late.start == scenario_.start);
        QCOMPARE(saltsAt(late, 20), 3);
        QCOMPARE(saltsAt(late, 40), 2);
    }

    void editsFromNowOnAtOneTimeAreOneChange() {
        const Scenario edited = editedFromNowOn(editedFromNowOn(scenario_, salts_, 4.0, 25), salts_, 5.0, 25);
        QCOMPARE(edited.changes.size(), 5U);
        QCOMPARE(saltsAt(edited, 24.9), 8);
        QCOMPARE(saltsAt(edited, 25), 5);
        QVERIFY(editedFromNowOn(scenario_, salts_, 8.0, 25) == scenario_);
    }

    void aFixedSettingAlwaysEditsTheWholeRun() {
        const Scenario edited = editedFromNowOn(scenario_, fieldAt("/cluster/kind"), std::string("redis"), 25);
        QVERIFY(edited.start.cluster.kind == Kind::Redis);
        QVERIFY(edited.changes == scenario_.changes);
    }

    void eachEventHappensOnceWhereverItIsPut() {
        const Scenario two = withEvent(withEvent({}, crashes_, 30), crashes_, 10);
        QCOMPARE(crashesAt(two, 10), 1);
        QCOMPARE(crashesAt(two, 30), 2);
        const Scenario swapped = withChangeTimed(two, 1, 50, 0);
        QCOMPARE(crashesAt(swapped, 30), 1);
        QCOMPARE(crashesAt(swapped, 50), 2);
        QCOMPARE(crashesAt(withoutChange(two, 1), 60), 1);
    }

    void removingAHotKeyKeepsTheOthersChanges() {
        const Scenario edited = withoutEntry(scenario_, List::HotKeys, {.hotKey = 1});
        validate(edited);
        QCOMPARE(edited.changes.size(), 3U);
        const Settings end = settingsAt(edited, 60);
        QCOMPARE(end.families[0].workload.hotKeys[1].key, "hot:1");
        QCOMPARE(end.families[0].workload.hotKeys[1].writesPerS, 9);
        QCOMPARE(end.families[0].workload.hotKeys[1].readsPerS, 0);
        QCOMPARE(end.families[0].mitigations.salt.n, 2);
    }

    void aNewHotKeyGetsAFreeName() {
        QCOMPARE(withNewEntry(scenario_, List::HotKeys, {}).start.families[0].workload.hotKeys.back().key, "hot:2");
    }

    void timesAreRoundedDownByLessThanAFrame() {
        QCOMPARE(roundedTime(36.4172, 60), 36.4);
        QCOMPARE(roundedTime(0.3, 60), 0.3);
        QCOMPARE(roundedTime(123456, 604800), 123000);
        QCOMPARE(roundedTime(0.0007, 0.01), 0);
    }

    void aChangeIsDescribedByItsLabels() {
        QCOMPARE(describeChange(scenario_.start, scenario_.changes[2]).front(), "Writes (b) = 7 /s");
    }

    void aLongKeyIsCutBetweenCharacters() {
        QCOMPARE(shortKey("post:24"), "post:24");
        QCOMPARE(shortKey("x日本語日本語日本語"), "x日本語日本…");
    }
};

HOTLAB_SUITE(EditsTest);

} // namespace hotlab

#include "edits_test.moc"
