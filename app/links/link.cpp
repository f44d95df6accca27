#include "app/links/link.h"

#include "app/files/files.h"
#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/file/scenario_file.h"
#include "model/lesson/walk.h"

#include <QUrlQuery>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <zlib.h>

namespace hotlab {
namespace {

constexpr qsizetype longestLink = 1'000'000; // Firefox takes 1 MiB, and Chromium 2

/// JSON with no spaces, in zlib's format, in base64url.
QString packedScenario(const Scenario& scenario) {
    const std::string json = nlohmann::ordered_json::parse(writeScenario(scenario)).dump();
    constexpr int sizeBytes = 4; // which Qt puts before zlib's stream
    return qCompress(QByteArray::fromStdString(json), Z_BEST_COMPRESSION)
        .mid(sizeBytes)
        .toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
}

/// Not by qUncompress, which has no limit.
Scenario unpackedScenario(const QString& packed) {
    const QByteArray bytes = QByteArray::fromBase64(packed.toLatin1(), QByteArray::Base64UrlEncoding);
    std::string json(limits::scenarioBytes + 1, '\0');
    uLongf size = json.size();
    const int status = uncompress(reinterpret_cast<Bytef*>(json.data()), &size,
                                  reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uLong>(bytes.size()));
    if (status != Z_OK && size < json.size())
        throw InputError("the link is cut off or damaged; ask for all of it again, or for the scenario as a file");
    json.resize(size);
    return readScenario(json);
}

} // namespace

Link linkTo(const Scenario& scenario, std::optional<std::size_t> page) {
    const QString preset = scenario.lesson ? presetWith(*scenario.lesson) : "";
    return {scenario, !preset.isEmpty() && loadPreset(preset) == scenario ? preset : "", page};
}

QString addressOf(const Link& link, const QString& site) {
    const QUrl url(site.trimmed(), QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "https" && url.scheme() != "http"))
        throw InputError("the site's address must be like https://example.org/hotlab/, not " +
                         cited(site.toStdString()));
    QString address =
        url.adjusted(QUrl::RemoveFragment).toString(QUrl::FullyEncoded) +
        (link.preset.isEmpty() ? "#scenario=" + packedScenario(link.scenario) : "#preset=" + link.preset) +
        (link.page ? "&page=" + QString::number(*link.page + 1) : "");
    if (address.size() > longestLink)
        throw InputError("this scenario is too large for a link; send it as a file");
    return address;
}

Link readLink(const QString& fragment) {
    const QUrlQuery fields(fragment);
    Link link{{}, fields.queryItemValue("preset")};
    if (fields.hasQueryItem("preset") == fields.hasQueryItem("scenario"))
        throw InputError("a link has either #preset= or #scenario= after the site's address");
    if (fields.hasQueryItem("preset") && !presetNames().contains(link.preset))
        throw InputError("there is no preset " + cited(link.preset.toStdString()));
    link.scenario = link.preset.isEmpty() ? unpackedScenario(fields.queryItemValue("scenario", QUrl::FullyDecoded))
                                          : loadPreset(link.preset);
    if (!fields.hasQueryItem("page"))
        return link;
    if (!link.scenario.lesson)
        throw InputError("the link names a page, but its scenario has no lesson");
    const std::size_t pages = LessonWalk(link.scenario.lesson).pages().size();
    const std::size_t page = fields.queryItemValue("page").toUInt();
    if (page < 1 || page > pages)
        throw InputError(fmt::format("the lesson has pages 1 to {}, not {}", pages,
                                     cited(fields.queryItemValue("page").toStdString())));
    link.page = page - 1;
    return link;
}

} // namespace hotlab
