#include "model/base/limits.h"
#include "model/scenario/value_json.h"
#include "model/wording/figure.h"
#include "tests/support/suites.h"

#include <QFile>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>

namespace hotlab::test {

/// docs/settings.md and docs/figures.md are the tables of settings and of figures, written out.
class GeneratedPagesTest : public QObject {
    Q_OBJECT

    /// The names of the kinds of cluster on which the setting has an effect, or of those on which it has none.
    static std::vector<std::string_view> kindsOf(const Setting& setting, bool hasEffect) {
        const std::vector<Choice>& kinds = fieldAt("/cluster/kind").setting->choices;
        std::vector<std::string_view> names;
        for (std::size_t kind = 0; kind < kinds.size(); ++kind)
            if (setting.kinds.has(static_cast<Kind>(kind)) == hasEffect)
                names.push_back(kinds[kind].name);
        return names;
    }

    /// Whether the setting is listed under the heading of one kind of cluster, which its entry then need not repeat.
    static bool isUnderItsKind(const Setting& setting) {
        return setting.pointer.starts_with("/cluster/") && kindsOf(setting, true).size() == 1;
    }

    static std::string headingOf(const Setting& setting) {
        if (isUnderItsKind(setting))
            return fmt::format("`/cluster`, only on {}", kindsOf(setting, true).front());
        const std::size_t slash = setting.pointer.find('/', 1);
        return slash == std::string_view::npos ? "The run" : fmt::format("`{}`", setting.pointer.substr(0, slash));
    }

    /// Empty for flags, texts and lists of texts, whose limits the page's introduction gives.
    static std::string allowedValuesOf(const Setting& setting) {
        if (setting.type() == Type::Choice)
            return setting.allowed();
        if (!setting.isNumber() && setting.type() != Type::Numbers)
            return "";
        return fmt::format("{}{:.15g} to {:.15g}{}", setting.type() == Type::Whole ? "whole, " : "", setting.range.min,
                           setting.range.max,
                           setting.zeroMeans.empty() ? "" : fmt::format(", or 0: {}", setting.zeroMeans));
    }

    /// The allowed values, and whatever differs from the rules in the page's introduction.
    static std::string notesOn(const Setting& setting) {
        std::vector<std::string> notes;
        if (const std::string allowed = allowedValuesOf(setting); !allowed.empty())
            notes.push_back(allowed);
        constexpr std::array timings{"fixed", "step", "ramp", "event"};
        if (setting.timing != (setting.isNumber() ? Timing::Ramp : Timing::Step))
            notes.emplace_back(timings[static_cast<std::size_t>(setting.timing)]);
        const std::vector<std::string_view> with = kindsOf(setting, true);
        const std::vector<std::string_view> without = kindsOf(setting, false);
        if (!without.empty() && !isUnderItsKind(setting))
            notes.push_back(without.size() < with.size() ? fmt::format("not on {}", fmt::join(without, ", "))
                                                         : fmt::format("only on {}", fmt::join(with, ", ")));
        return notes.empty() ? "" : fmt::format(" ({})", fmt::join(notes, "; "));
    }

    static std::string settingsPage() {
        std::string text = fmt::format(R"(# Settings

<!-- Written from the settings table: HOTLAB_UPDATE_DOCS=1 ./lab test -->

Each entry has a setting's JSON Pointer in a [scenario](scenario.md), its default, and the allowed values in brackets. `*`
stands for a hot key's index. A text can have {} bytes, and a list {} entries. Further
[families and indexes](scenario.md#families) have the same settings as the first.

A [change](scenario.md#changes) can ramp a number, and switch any other setting. The exceptions are marked: a *fixed*
setting cannot change, a *step* cannot ramp, and an *event* counts things that happen. **Assumed** marks a stand-in for
something that the vendor does not publish.
)",
                                       limits::textBytes, limits::listEntries);
        Settings defaults;
        defaults.families[0].workload.hotKeys.emplace_back();
        std::vector<std::string> headings;
        std::map<std::string, std::string> entries;
        for (const Field& field : fieldsOf(defaults)) {
            const Setting& setting = *field.setting;
            const std::string heading = headingOf(setting);
            if (!entries.contains(heading))
                headings.push_back(heading);
            entries[heading] +=
                fmt::format("- `{}`: `{}`{}. **{}.** {}{}\n", setting.pointer, valueToJson(field.get(defaults)).dump(),
                            notesOn(setting), setting.label, setting.help, setting.assumed ? " **Assumed.**" : "");
        }
        for (const std::string& heading : headings)
            text += fmt::format("\n## {}\n\n{}", heading, entries[heading]);
        return text;
    }

    static std::string figuresPage() {
        std::string text = R"(# Figures

<!-- Written from the table of figures: HOTLAB_UPDATE_DOCS=1 ./lab test -->

Every figure of the run report, by its JSON Pointer in `hotlab run --json`. `*` stands for an index, from 0. A *share*
is a fraction from 0 to 1. The word in brackets says how the figure sums up the reported time: a *peak* is its worst
second.

`/writes` has the same four figures as `/reads`. So have the `reads` and `writes` of `/background` (every key that is
not hot), of `/hot_keys/*`, and of `/families/*` (with its hot keys). Buffered writes, and hits in a cache outside the
cluster, take no time. The `/dynamodb` figures are 0 on other systems.

)";
        constexpr std::array summaries{" (mean)", " (peak)", " (at the end)", " (total)", " (percentile)", ""};
        for (const Figure& figure : figureTable())
            if (!figure.help.empty())
                text += fmt::format(
                    "- `{}`{}: **{}.** {}\n", figure.pointer, summaries[static_cast<std::size_t>(figure.summary)],
                    FigureAt{&figure}.label(Kind::Hash, figure.list() == "shards" ? "Shard" : "Key"), figure.help);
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
