#include "app/files/csv.h"

#include <QRegularExpression>

namespace hotlab {

QString csvText(QString text) {
    static const QRegularExpression formula(R"(^([\t\r\n]|\s*[=+\-@]))");
    // Spreadsheets in many locales split at semicolons and tabs too.
    static const QRegularExpression needsQuotes(R"([",;\t\r\n]|^ | $)");
    if (text.contains(formula))
        text.prepend('\'');
    return text.contains(needsQuotes) ? '"' + text.replace('"', R"("")") + '"' : text;
}

QString csvNumber(double value) {
    return QString::number(value, 'g', 10);
}

} // namespace hotlab
