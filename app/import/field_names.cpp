#include "app/import/field_names.h"

#include "model/import/read_spec.h"
#include "views/style/widgets.h"

#include <QRegularExpression>

namespace hotlab {

QString withFieldNames(QString text) {
    const auto rename = [&](std::string_view option, std::string_view label) {
        if (text.contains("--" + qt(option)))
            text.replace(QRegularExpression("(^| )--" + qt(option) + "(?![\\w-])"), "\\1“" + qt(label) + "”");
    };
    for (const ImportTopic& topic : allTopics())
        rename(topic.option, topic.label);
    for (const ColumnRoleWords& role : columnRoleWords)
        rename(role.option, role.label);
    rename("candidate", "Candidates");
    rename("query", "Queries by");
    rename("cluster", "Take it from a file…");
    return text;
}

} // namespace hotlab
