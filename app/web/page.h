#pragma once

#include <QJsonObject>
#include <functional>

// All that passes between the program and its page, as JSON. The other end is in site/page.js.
namespace hotlab {

/// Calls a function of the page's `services`. Only for the window's thread.
QJsonValue callPage(const char* service, const QJsonObject& arguments = {});

/// Lets the page call this with `hotlab.call(name, argument)`.
void answerPage(const QString& name, std::function<QJsonValue(const QJsonValue&)> answer);

/// The same for news that needs no answer. It is handled in turn with the window's other events.
void listenToPage(const QString& name, const std::function<void(const QJsonValue&)>& listener);

} // namespace hotlab
