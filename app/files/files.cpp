#include "app/files/files.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/file/scenario_file.h"
#include "model/scenario/lesson.h"
#include "model/scenario/overriding_changes.h"
#include "model/scenario/setting.h"
#include "model/systems/system.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTextStream>
#include <filesystem>

namespace hotlab {
namespace {

QString presetPath(const QString& name) {
    return ":/presets/" + name + ".json";
}

} // namespace

QString textOfFile(const QString& path, const std::string& kind) {
    constexpr auto maxBytes = static_cast<qint64>(limits::scenarioBytes);
    QFile file(path);
    if (QFileInfo(path).isDir())
        throw InputError("this is a folder, not a " + kind + " file");
    if (!file.exists())
        throw InputError("there is no such file");
    if (!file.open(QIODevice::ReadOnly))
        throw InputError("cannot be read", file.errorString().toStdString());
    // A pipe has no size to look at, so the read is bounded too.
    const QByteArray bytes = file.size() > maxBytes ? QByteArray() : file.read(maxBytes + 1);
    if (std::max<qint64>(file.size(), bytes.size()) > maxBytes)
        throw InputError("a " + kind + " is at most " + std::to_string(maxBytes / 1'000'000) + " MB");
    QString text = QTextStream(bytes).readAll();
    // Bytes that were not text would quietly rename a key, and so move it to another shard.
    if (const qsizetype bad = text.indexOf(QChar::ReplacementCharacter); bad >= 0)
        throw InputError("line " + std::to_string(text.first(bad).count('\n') + 1),
                         "this is not UTF-8 text; save the file as UTF-8");
    return text;
}

QStringList presetNames() {
    const QStringList order = textOfFile(":/presets/order.txt", "list").simplified().split(' ');
    QStringList names;
    for (const QFileInfo& file : QDir(":/presets").entryInfoList({"*.json"}, QDir::Files, QDir::Name))
        names.push_back(file.completeBaseName());
    // One that the order leaves out comes last.
    std::stable_sort(names.begin(), names.end(), [&](const QString& a, const QString& b) {
        return static_cast<std::size_t>(order.indexOf(a)) < static_cast<std::size_t>(order.indexOf(b));
    });
    return names;
}

Scenario loadPreset(const QString& name) {
    return loadScenario(presetPath(name));
}

const QMap<QString, QString>& presetTitles() {
    static const QMap<QString, QString> titles = [] {
        QMap<QString, QString> all;
        for (const QString& name : presetNames())
            all[name] = QJsonDocument::fromJson(textOfFile(presetPath(name), "scenario").toUtf8())["name"].toString();
        return all;
    }();
    return titles;
}

QString presetWith(const Lesson& lesson) {
    const QString name = presetTitles().key(QString::fromStdString(lesson.origin.start.name));
    if (name.isEmpty())
        return {};
    static QMap<QString, SharedLesson> parsed; // a student's every attempt asks again
    if (!parsed.contains(name))
        parsed.insert(name, loadPreset(name).lesson);
    return *parsed[name] == lesson ? name : QString();
}

Scenario loadTemplate(const QString& kind, const QStringList& overrides) {
    const Field field = fieldAt("/cluster/kind");
    Settings chosen;
    field.set(chosen, field.setting->parse(kind.toStdString()));
    std::vector<std::string> assignments;
    for (const QString& assignment : overrides)
        assignments.push_back(assignment.toStdString());
    return readScenario(writeScenario(templateOf(chosen.cluster.kind)), assignments);
}

Scenario loadScenario(const QString& fileOrPreset, const QStringList& overrides) {
    const bool isPreset = !QFileInfo(fileOrPreset).isFile() && presetNames().contains(fileOrPreset);
    try {
        if (!isPreset && !QFileInfo::exists(fileOrPreset))
            throw InputError("there is no such file or preset; `hotlab presets` lists the presets");
        const std::string text =
            textOfFile(isPreset ? presetPath(fileOrPreset) : fileOrPreset, "scenario").toStdString();
        std::vector<std::string> assignments;
        for (const QString& assignment : overrides)
            assignments.push_back(overrideAsFileNestsIt(text, assignment.toStdString()));
        return readScenario(text, assignments);
    } catch (const InputError& error) {
        throw InputError(fileOrPreset.toStdString(), error.what());
    }
}

SavedScenario readSavedScenario(const QString& path) {
    if (!QFileInfo(path).isFile())
        return {};
    try {
        return {.scenario = loadScenario(path)};
    } catch (const InputError& error) {
        return {.problem = QString::fromUtf8(error.what())};
    }
}

QString fileNamePartOf(const std::string& text) {
    static const QRegularExpression unsafe(R"([^\p{L}\p{M}\p{N}]+)");
    constexpr std::size_t maxBytes = 80;
    return QString::fromStdString(std::string(cutUtf8(text, maxBytes))).split(unsafe, Qt::SkipEmptyParts).join('-');
}

bool isSameFile(const QString& path, const QString& other) {
    std::error_code missing;
    return std::filesystem::equivalent(QFileInfo(path).filesystemFilePath(), QFileInfo(other).filesystemFilePath(),
                                       missing);
}

void saveScenario(const QString& path, const Scenario& scenario) {
    saveFile(path, QByteArray::fromStdString(writeScenario(scenario)));
}

} // namespace hotlab
