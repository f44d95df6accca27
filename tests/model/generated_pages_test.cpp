#include "model/scenario/value_json.h"
#include "model/wording/figure.h"
#include "tests/support/suites.h"

#include <QFile>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab::test {

/// docs/settings.md and docs/figures.md are the tables of settings and of figures, written out.
class GeneratedPagesTest : public QObject {
    Q_OBJECT

    static std::string kindsOf(const Setting& setting) {
        const std::vector<Choice>& kinds = fieldAt("/cluster/kind").setting->choices;
        std::vector<std::string_view> names;
        for (std::size_t kind = 0; kind < kinds.size(); ++kind)
            if (setting.kinds.has(static_cast<Kind>(kind)))
                names.push_back(kinds[kind].name);
        return names.size() == kinds.size() ? "all" : fmt::format("{}", fmt::join(names, ", "));
    }

    static std::string settingsPage() {
        std::string text = R"(# Settings

<!-- Written from the settings table: HOTLAB_UPDATE_DOCS=1 ./lab test -->

Every setting of a [scenario](scenario.md), by its JSON Pointer; `*` stands for a hot key's index. Each further
[family](scenario.md#families) has the rows of `/workload` and `/mitigations` under `/more_families/N`, and each further
index those of `/cluster/index` under `/cluster/more_indexes/N`.

A setting has no effect on the kinds that are not listed. *During a run* says what a change may do: nothing (fixed),
switch at once (step), also move in a straight line (ramp), or count one more thing that happens (event). **Assumed**
marks a stand-in for something that the vendor does not publish.
)";
        Settings defaults;
        defaults.families[0].workload.hotKeys.emplace_back();
        std::string_view section = "none yet";
        for (const Field& field : fieldsOf(defaults)) {
            const Setting& setting = *field.setting;
            const std::size_t slash = setting.pointer.find('/', 1);
            const std::string_view group = slash == std::string_view::npos ? "" : setting.pointer.substr(0, slash);
            if (std::exchange(section, group) != group)
                text += fmt::format("\n## {}\n\n| Setting | Meaning | Default | Allowed | Kinds | During a run |\n"
                                    "|---|---|---|---|---|---|\n",
                                    group.empty() ? "The run" : fmt::format("`{}`", group));
            constexpr std::array timings{"fixed", "step", "ramp", "event"};
            text += fmt::format("| `{}` | **{}.** {}{} | `{}` | {} | {} | {} |\n", setting.pointer, setting.label,
                                setting.help, setting.assumed ? " **Assumed.**" : "",
                                valueToJson(field.get(defaults)).dump(), setting.allowed(), kindsOf(setting),
                                timings[static_cast<std::size_t>(setting.timing)]);
        }
        return text;
    }

    static std::string figuresPage() {
        std::string text = R"(# Figures

<!-- Written from the table of figures: HOTLAB_UPDATE_DOCS=1 ./lab test -->

Every figure of the run report, by its JSON Pointer in `hotlab run --json`. [Lessons](lessons.md) use the same names.
`*` stands for an index, from 0. A *share* is a fraction from 0 to 1. *Over the span* says how the figure sums up the
reported time: a *peak* is its worst second.

`/writes` has the same four figures as `/reads`. So have the `reads` and `writes` of `/background` (every key that is
not hot), of `/hot_keys/*`, and of `/families/*` (with its hot keys). Buffered writes, and hits in a cache outside the
cluster, take no time. The `/dynamodb` figures are 0 on other systems.

| Figure | Meaning | Over the span |
|---|---|---|
)";
        constexpr std::array summaries{"mean", "peak", "at its end", "total", "percentile", ""};
        for (const Figure& figure : figureTable())
            if (!figure.help.empty())
                text += fmt::format("| `{}` | **{}.** {} | {} |\n", figure.pointer,
                                    FigureAt{&figure}.label(Kind::Hash, figure.list() == "shards" ? "Shard" : "Key"),
                                    figure.help, summaries[static_cast<std::size_t>(figure.summary)]);
        return text + R"(
The JSON also has `/dynamodb/throttled_per_s`, an object keyed by AWS's throttling reasons, and `/verdict/causes`, a
list of every cause's `kind` and `text`.
)";
    }

    static void verifyPage(const QString& name, const std::string& text) {
        const QByteArray expected = QByteArray::fromStdString(text);
        QFile file(HOTLAB_SOURCE_DIR "/" + name);
        if (qEnvironmentVariableIsSet("HOTLAB_UPDATE_DOCS")) {
            QVERIFY(file.open(QIODevice::WriteOnly));
            QCOMPARE(file.write(expected), expected.size());
            file.close();
        }
        QVERIFY2(file.open(QIODevice::ReadOnly | QIODevice::Text) && file.readAll() == expected,
                 qPrintable(name + " is out of date; write it again with: HOTLAB_UPDATE_DOCS=1 ./lab test"));
    }

private slots:
    void theSettingsAreUpToDate() { verifyPage("docs/settings.md", settingsPage()); }
    void theFiguresAreUpToDate() { verifyPage("docs/figures.md", figuresPage()); }
};

HOTLAB_SUITE(GeneratedPagesTest);

} // namespace hotlab::test

#include "generated_pages_test.moc"
