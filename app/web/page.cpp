#include "app/web/page.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <map>

extern "C" {
/// In bridge.js. The caller frees the result.
char* hotlabCallPage(const char* service, const char* json);
/// For bridge.js. The result lasts until the next call.
const char* hotlabCallProgram(const char* name, const char* json);
}

namespace hotlab {
namespace {

std::map<QString, std::function<QJsonValue(const QJsonValue&)>>& answersForPage() {
    static std::map<QString, std::function<QJsonValue(const QJsonValue&)>> answers;
    return answers;
}

// A value travels as a list of one, since QJsonDocument holds only lists and objects.

QByteArray wrappedValue(const QJsonValue& value) {
    QJsonArray list;
    list.append(value);
    return QJsonDocument(list).toJson(QJsonDocument::Compact);
}

QJsonValue unwrappedValue(const char* json) {
    return QJsonDocument::fromJson(json).array().at(0);
}

} // namespace

QJsonValue callPage(const char* service, const QJsonObject& arguments) {
    const std::unique_ptr<char, decltype(&std::free)> result(hotlabCallPage(service, wrappedValue(arguments)),
                                                             std::free);
    return unwrappedValue(result.get());
}

void answerPage(const QString& name, std::function<QJsonValue(const QJsonValue&)> answer) {
    answersForPage()[name] = std::move(answer);
}

void listenToPage(const QString& name, const std::function<void(const QJsonValue&)>& listener) {
    answerPage(name, [listener](const QJsonValue& news) {
        QMetaObject::invokeMethod(
            qApp, [listener, news] { listener(news); }, Qt::QueuedConnection);
        return QJsonValue();
    });
}

} // namespace hotlab

const char* hotlabCallProgram(const char* name, const char* json) {
    static QByteArray result;
    const auto answer = hotlab::answersForPage().find(name);
    result = hotlab::wrappedValue(
        answer == hotlab::answersForPage().end() ? QJsonValue() : answer->second(hotlab::unwrappedValue(json)));
    return result.constData();
}
