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

template <typename Reader>
auto readDevice(QIODevice& device, const Checkpoint& checkpoint, Reader reader) {
    const qint64 size = device.isSequential() ? 0 : device.size();
    expectImportableSize(size);
    QTextStream stream(&device);
    QStringEncoder toUtf8(QStringEncoder::Utf8); // it keeps the half of a character that a piece may end in
    qint64 characters = 0;
    return reader([&] {
        checkpoint.pass(size > 0 ? static_cast<double>(device.pos()) / static_cast<double>(size) : 0);
        const QString piece = stream.read(65536);
        expectImportableSize(characters += piece.size()); // a pipe has no size to look at
        return QByteArray(toUtf8(piece)).toStdString();
    });
}

template <typename Reader>
auto readInput(const ImportInput& input, const Checkpoint& checkpoint, Reader reader) {
    if (input.path.isEmpty()) {
        QBuffer buffer;
        buffer.setData(input.text.toUtf8());
        buffer.open(QIODevice::ReadOnly);
        return readDevice(buffer, checkpoint, reader);
    }
    if (QFileInfo(input.path).isDir())
        throw InputError("this is a folder, not a file");
    QFile file(input.path);
    if (!file.open(QIODevice::ReadOnly))
        throw InputError("cannot be read", file.errorString().toStdString());
    auto result = readDevice(file, checkpoint, reader);
    if (file.error() != QFile::NoError)
        throw InputError("cannot be read to its end", file.errorString().toStdString());
    return result;
}

} // namespace

ImportInput ImportInput::ofFile(const QString& path) {
    return {QFileInfo(path).fileName(), path, {}};
}

Measurement ImportInput::measurement(const ColumnChoices& choices, const Checkpoint& checkpoint) const {
    Measurement read =
        readInput(*this, checkpoint, [&](const TextSource& source) { return readMeasurement(source, choices); });
    read.source = name.toStdString();
    return read;
}

std::optional<TableColumns> ImportInput::columns(const ColumnChoices& choices) const {
    return readInput(*this, {}, [&](const TextSource& source) { return readColumns(source, choices); });
}

ClusterFacts ImportInput::cluster() const {
    return readInput(*this, {}, readCluster);
}

} // namespace hotlab
