#include "app/exports/export_files.h"

#include "app/files/files.h"
#include "model/base/input_error.h"
#include "model/file/scenario_file.h"

#include <QDir>

namespace hotlab {
namespace {

QString presetFileIn(const QString& folder, const QString& name) {
    return QDir(folder).filePath(name + ".json");
}

bool holdsExactly(const QString& path, const QByteArray& contents) {
    QFile file(path);
    return file.size() == contents.size() && file.open(QIODevice::ReadOnly) && file.readAll() == contents;
}

} // namespace

QStringList filesInTheWayOfPresets(const QString& folder) {
    QStringList paths;
    for (const QString& name : presetNames())
        if (const QString path = presetFileIn(folder, name);
            QFile::exists(path) && !holdsExactly(path, QByteArray::fromStdString(writeScenario(loadPreset(name)))))
            paths.push_back(path);
    return paths;
}

void savePresets(const QString& folder) {
    makeFolder(folder);
    std::vector<std::pair<QString, QByteArray>> files;
    for (const QString& name : presetNames())
        files.emplace_back(presetFileIn(folder, name), QByteArray::fromStdString(writeScenario(loadPreset(name))));
    saveFiles(files);
}

PictureFormat pictureFormatOf(const QString& path) {
    const QString ending = QFileInfo(path).suffix().toLower();
    if (ending != "png" && ending != "pdf")
        throw InputError(path.toStdString(), "the name must end in .png or .pdf");
    return ending == "png" ? PictureFormat::Png : PictureFormat::Pdf;
}

void savePlot(const QString& path, const PlottedRuns& runs, const QString& id, QSize size) {
    QStringList ids;
    for (const PlotName& name : pictureNamesOf(runs))
        ids.push_back(name.id);
    if (!ids.contains(id))
        throw InputError(id.toStdString(), "this run has no such plot; it has " + ids.join(", ").toStdString());
    saveFile(path,
             pictureOf(pictureFormatOf(path), size, [&](QCPPainter& painter) { paintPlot(runs, id, size, painter); }));
}

} // namespace hotlab
