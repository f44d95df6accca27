#include "app/import/measurement_file.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"

#include <QBuffer>
#include <QFileInfo>
#include <QStringEncoder>
#include <QTextStream>

namespace hotlab {
namespace {

void expectImportableSize(qint64 bytes) {
    if (bytes > static_cast<qint64>(limits::importBytes))
        throw InputError("an imported file is at most " + std::to_string(limits::importBytes / 1'000'000'000) +
                         " GB; a shorter capture gives the same rates");
}

Measurement readMeasurementFrom(QIODevice& device, const Checkpoint& checkpoint) {
    const qint64 size = device.isSequential() ? 0 : device.size();
    expectImportableSize(size);
    QTextStream stream(&device);
    QStringEncoder toUtf8(QStringEncoder::Utf8); // it keeps the half of a character that a piece may end in
    qint64 characters = 0;
    return readMeasurement([&] {
        checkpoint.pass(size > 0 ? static_cast<double>(device.pos()) / static_cast<double>(size) : 0);
        const QString piece = stream.read(65536);
        expectImportableSize(characters += piece.size()); // a pipe has no size to look at
        return QByteArray(toUtf8(piece)).toStdString();
    });
}

} // namespace

Measurement readMeasurementFile(const QString& path, const Checkpoint& checkpoint) {
    if (QFileInfo(path).isDir())
        throw InputError("this is a folder, not a file of measured keys");
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw InputError("cannot be read", file.errorString().toStdString());
    Measurement measurement = readMeasurementFrom(file, checkpoint);
    if (file.error() != QFile::NoError)
        throw InputError("cannot be read to its end", file.errorString().toStdString());
    return measurement;
}

Measurement readMeasurementText(const QString& text, const Checkpoint& checkpoint) {
    QBuffer buffer;
    buffer.setData(text.toUtf8());
    buffer.open(QIODevice::ReadOnly);
    return readMeasurementFrom(buffer, checkpoint);
}

} // namespace hotlab
