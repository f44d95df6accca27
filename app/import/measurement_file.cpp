#include "app/import/measurement_file.h"

#include "app/import/zones.h"
#include "model/base/input_error.h"
#include "model/base/limits.h"

#include <QFileInfo>
#include <QSet>
#include <QStringDecoder>
#include <QStringEncoder>
#include <zlib.h>

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#endif

namespace hotlab {
namespace {

constexpr qsizetype pieceBytes = 65536;
constexpr QStringView standardInput = u"-";

void expectImportableSize(qint64 bytes) {
    if (bytes > static_cast<qint64>(limits::importBytes))
        throw InputError("an imported file is at most " + std::to_string(limits::importBytes / 1'000'000'000) +
                         " GB, once unpacked; a shorter capture gives the same rates");
}

/// A file's bytes, which zlib unpacks if they are gzip's.
class UnpackedFile {
public:
    explicit UnpackedFile(const QString& path) {
        if (QFileInfo(path).isDir())
            throw InputError("this is a folder, not a file");
#ifdef Q_OS_WIN
        _setmode(0, _O_BINARY);
        file_.reset(path == standardInput ? gzdopen(0, "rb") : gzopen_w(path.toStdWString().c_str(), "rb"));
#else
        file_.reset(path == standardInput ? gzdopen(0, "rb") : gzopen(QFile::encodeName(path).constData(), "rb"));
#endif
        if (!file_)
            throw InputError("cannot be read", std::generic_category().message(errno));
    }

    /// Empty at the end.
    QByteArray next() {
        QByteArray piece(pieceBytes, Qt::Uninitialized);
        piece.resize(std::max(0, gzread(file_.get(), piece.data(), pieceBytes)));
        expectImportableSize(bytes_ += piece.size());
        int error = Z_OK;
        gzerror(file_.get(), &error);
        if (piece.isEmpty() && error == Z_ERRNO)
            throw InputError("cannot be read to its end", std::generic_category().message(errno));
        if (piece.isEmpty() && error != Z_OK)
            throw InputError(error == Z_BUF_ERROR ? "the compressed file is cut off here; copy it again"
                                                  : "the compressed file is damaged from about here");
        return piece;
    }

    qint64 bytes() const {
        return bytes_;
    }
    qint64 packedBytes() const {
        return gzoffset(file_.get());
    }

private:
    std::unique_ptr<gzFile_s, int (*)(gzFile)> file_{nullptr, gzclose};
    qint64 bytes_ = 0;
};

/// A file's text in pieces of UTF-8. It is opened when the first is asked for.
class FileText {
public:
    FileText(QString path, Checkpoint checkpoint) : path_(std::move(path)), checkpoint_(std::move(checkpoint)) {}

    std::string next() {
        if (!file_) {
            size_ = path_ != standardInput && QFileInfo(path_).isFile() ? QFileInfo(path_).size() : 0;
            expectImportableSize(size_);
            file_.emplace(path_);
        }
        // A piece may hold no whole character.
        for (QByteArray bytes; !(bytes = file_->next()).isEmpty();) {
            const double share = size_ > 0 ? static_cast<double>(file_->packedBytes()) / static_cast<double>(size_) : 0;
            checkpoint_.pass(share);
            // Unpacking is much quicker than importing, so a file that looks too large is measured first.
            if (size_ > 0 && static_cast<double>(file_->bytes()) > share * limits::importBytes &&
                !std::exchange(isMeasured_, true))
                for (UnpackedFile whole(path_); !whole.next().isEmpty();)
                    checkpoint_.pass(share);
            if (!decoder_)
                decoder_.emplace(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
            if (const QByteArray text = toUtf8_(QString((*decoder_)(bytes))); !text.isEmpty())
                return text.toStdString();
        }
        return {};
    }

private:
    QString path_;
    Checkpoint checkpoint_;
    qint64 size_ = 0; // 0 for a pipe
    std::optional<UnpackedFile> file_;
    bool isMeasured_ = false;
    std::optional<QStringDecoder> decoder_;
    QStringEncoder toUtf8_{QStringEncoder::Utf8}; // it keeps the half of a character that a piece may end in
};

std::vector<NamedText> textsOf(const ImportInput& input, const Checkpoint& checkpoint) {
    if (input.paths.isEmpty())
        return {{input.name().toStdString(), [text = input.text.toUtf8(), at = qsizetype{0}, checkpoint]() mutable {
                     checkpoint.pass(std::min(1.0, static_cast<double>(at) / static_cast<double>(text.size() + 1)));
                     return text.mid(std::exchange(at, at + pieceBytes), pieceBytes).toStdString();
                 }}};
    std::vector<NamedText> texts;
    const auto files = static_cast<double>(input.paths.size());
    QSet<QString> seen;
    for (const QString& path : input.paths) {
        const QString real = QFileInfo(path).canonicalFilePath().isEmpty() ? path : QFileInfo(path).canonicalFilePath();
        if (seen.contains(real))
            throw InputError(path.toStdString(), "this file is given twice, so its requests would count twice");
        seen.insert(real);
        const auto before = static_cast<double>(texts.size());
        const auto file = std::make_shared<FileText>(path, checkpoint.part(before / files, (before + 1) / files));
        texts.push_back(
            {path == standardInput ? "standard input" : path.toStdString(), [file] { return file->next(); }});
    }
    return texts;
}

} // namespace

QString ImportInput::name() const {
    if (paths.isEmpty())
        return "pasted text";
    return QString::fromStdString(
        namesOfFiles(QFileInfo(paths.front()).fileName().toStdString(), static_cast<std::size_t>(paths.size())));
}

std::vector<Measurement> ImportInput::read(ReadOptions options, ReadSpec& spec, const Checkpoint& checkpoint) const {
    options.zones = systemZone;
    return readMeasurements(textsOf(*this, checkpoint), options, spec);
}

ClusterFacts ImportInput::cluster() const {
    const NamedText first = textsOf(*this, {}).front();
    try {
        return readCluster(first.source);
    } catch (const InputError& error) {
        throw InputError(first.name, error.what());
    }
}

} // namespace hotlab
