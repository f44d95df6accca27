#include "model/scenario/value_json.h"
#include "tests/support/suites.h"

#include <QFile>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab::test {

/// docs/settings.md is the settings table, written out.
class SettingsPageTest : public QObject {
    Q_OBJECT

    static std::string kindsOf(const Setting& setting) {
        const std::vector<Choice>& kinds = fieldAt("/cluster/kind").setting->choices;
        std::vector<std::string_view> names;
        for (std::size_t kind = 0; kind < kinds.size(); ++kind)
            if (setting.kinds.has(static_cast<Kind>(kind)))
                names.push_back(kinds[kind].name);
        return names.size() == kinds.size() ? "all" : fmt::format("{}", fmt::join(names, ", "));
    }

    static std::string page() {
        std::string text = R"(# Settings

<!-- Written from the settings table: HOTLAB_UPDATE_DOCS=1 ./lab test -->

Every setting of a [scenario](scenario.md), by its JSON Pointer; `*` stands for a hot key's index. A setting has no
effect on the kinds that are not listed. *During a run* says what a change may do: nothing (fixed), switch at once
(step), also move in a straight line (ramp), or count one more thing that happens (event). **Assumed** marks a stand-in
for something that the vendor does not publish.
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

private slots:
    void thePageIsUpToDate() {
        const QByteArray expected = QByteArray::fromStdString(page());
        QFile file(HOTLAB_SOURCE_DIR "/docs/settings.md");
        if (qEnvironmentVariableIsSet("HOTLAB_UPDATE_DOCS")) {
            QVERIFY(file.open(QIODevice::WriteOnly));
            QCOMPARE(file.write(expected), expected.size());
            file.close();
        }
        QVERIFY2(file.open(QIODevice::ReadOnly | QIODevice::Text) && file.readAll() == expected,
                 "docs/settings.md is out of date; write it again with: HOTLAB_UPDATE_DOCS=1 ./lab test");
    }
};

HOTLAB_SUITE(SettingsPageTest);

} // namespace hotlab::test

#include "settings_page_test.moc"
