#include "app/files/files.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/file/scenario_file.h"
#include "model/scenario/overriding_changes.h"
#include "model/scenario/setting.h"
#include "model/systems/system.h"

#include <QDir>
#include <QSaveFile>
#include <QTextStream>
#include <filesystem>

namespace hotlab {
namespace {

QString scenarioText(const QString& path) {
    constexpr auto mostBytes = static_cast<qint64>(limits::scenarioBytes);
    QFile file(path);
    if (QFileInfo(path).isDir())
        throw InputError("this is a folder, not a scenario file");
    if (!file.exists())
        throw InputError("there is no such file or preset; `hotlab presets` lists the presets");
    if (!file.open(QIODevice::ReadOnly))
        throw InputError("cannot be read", file.errorString().toStdString());
    // A pipe has no size to look at, so the read is bounded too.
    const QByteArray bytes = file.size() > mostBytes ? QByteArray() : file.read(mostBytes + 1);
    if (std::max<qint64>(file.size(), bytes.size()) > mostBytes)
        throw InputError("a scenario is at most " + std::to_string(mostBytes / 1'000'000) + " MB");
    QString text = QTextStream(bytes).readAll();
    // Bytes that were not text would quietly rename a key, and so move it to another shard.
    if (const qsizetype bad = text.indexOf(QChar::ReplacementCharacter); bad >= 0)
        throw InputError("line " + std::to_string(text.first(bad).count('\n') + 1),
                         "this is not UTF-8 text; save the file as UTF-8");
    return text;
}

QString presetPath(const QString& name) {
    return ":/presets/" + name + ".json";
}

std::runtime_error writeFailure(const QString& path, const QString& cause) {
    return std::runtime_error((path + ": cannot be written: " + cause).toStdString());
}

/// Written in full beside the old file, which it replaces once it is committed.
std::unique_ptr<QSaveFile> stagedFile(const QString& path, const QByteArray& contents) {
    // The atomic rename would replace a device or a pipe instead of writing to it.
    if (const QFileInfo target(path); target.exists() && !target.isFile())
        throw writeFailure(path, "it is not a regular file");
    auto file = std::make_unique<QSaveFile>(path);
    if (!file->open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        throw writeFailure(path, file->errorString());
    // Qt keeps no cause for a write that is cut short. The next one then fails at once, and has the cause.
    for (qint64 done = 0; done < contents.size();) {
        const qint64 written = file->write(contents.constData() + done, contents.size() - done);
        if (written <= 0)
            throw writeFailure(path, file->errorString());
        done += written;
    }
    return file;
}

void commitFile(QSaveFile& file) {
    if (!file.commit())
        throw writeFailure(file.fileName(), file.errorString());
}

} // namespace

QStringList presetNames() {
    const QStringList order = scenarioText(":/presets/order.txt").simplified().split(' ');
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
        const std::string text = scenarioText(isPreset ? presetPath(fileOrPreset) : fileOrPreset).toStdString();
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

bool isSameFile(const QString& path, const QString& other) {
    std::error_code missing;
    return std::filesystem::equivalent(QFileInfo(path).filesystemFilePath(), QFileInfo(other).filesystemFilePath(),
                                       missing);
}

void saveFile(const QString& path, const QByteArray& contents) {
    commitFile(*stagedFile(path, contents));
}

void saveFiles(const std::vector<std::pair<QString, QByteArray>>& files) {
    // Even a rename may fail, as on Windows while a viewer has the file open, so a copy of each old file stands ready.
    struct Replacement {
        std::unique_ptr<QSaveFile> fresh;
        std::unique_ptr<QSaveFile> old; // null where there was none
    };
    std::vector<Replacement> staged;
    for (const auto& [path, contents] : files) {
        staged.push_back({stagedFile(path, contents), nullptr});
        if (QFile old(path); old.open(QIODevice::ReadOnly))
            staged.back().old = stagedFile(path, old.readAll());
        else if (old.exists())
            throw writeFailure(path, old.errorString());
    }
    std::ranges::reverse(staged);
    std::size_t done = 0;
    try {
        for (; done < staged.size(); ++done)
            commitFile(*staged[done].fresh);
    } catch (const std::runtime_error&) {
        for (const auto& [fresh, old] : std::span(staged).first(done))
            old ? old->commit() : QFile::remove(fresh->fileName());
        throw;
    }
}

void makeFolder(const QString& path) {
    std::error_code cause;
    std::filesystem::create_directories(QFileInfo(path).filesystemFilePath(), cause);
    if (cause)
        throw std::runtime_error(path.toStdString() + ": the folder cannot be made: " + cause.message());
}

void saveScenario(const QString& path, const Scenario& scenario) {
    saveFile(path, QByteArray::fromStdString(writeScenario(scenario)));
}

} // namespace hotlab
