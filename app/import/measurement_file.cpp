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

/// A file's bytes, unpacked if they are gzip's. zlib's own gzread would drop in silence what follows the packed data.
class UnpackedFile {
public:
    explicit UnpackedFile(const QString& path) : file_(path) {
        if (QFileInfo(path).isDir())
            throw InputError("this is a folder, not a file");
#ifdef Q_OS_WIN
        _setmode(0, _O_BINARY);
#endif
        if (!(path == standardInput ? file_.open(0, QIODevice::ReadOnly) : file_.open(QIODevice::ReadOnly)))
            throw InputError("cannot be read", file_.errorString().toStdString());
        isPacked_ = file_.peek(2) == "\x1f\x8b";
        if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) // 16 asks for gzip's header
            throw std::bad_alloc();
    }
    UnpackedFile(const UnpackedFile&) = delete;
    UnpackedFile& operator=(const UnpackedFile&) = delete;
    ~UnpackedFile() {
        inflateEnd(&stream_);
    }

    /// Empty at the end.
    QByteArray next() {
        QByteArray piece = isPacked_ ? unpack() : readPiece();
        expectImportableSize(bytes_ += piece.size());
        return piece;
    }

    qint64 bytes() const {
        return bytes_;
    }
    qint64 packedBytes() const {
        return packedBytes_ - stream_.avail_in;
    }

private:
    QByteArray readPiece() {
        QByteArray piece = file_.read(pieceBytes);
        if (file_.error() != QFile::NoError)
            throw InputError("cannot be read to its end", file_.errorString().toStdString());
        packedBytes_ += piece.size();
        return piece;
    }

    /// Files that were packed one by one may have been joined.
    QByteArray unpack() {
        QByteArray piece(pieceBytes, Qt::Uninitialized);
        stream_.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream_.avail_out = pieceBytes;
        while (stream_.avail_out == pieceBytes) {
            if (stream_.avail_in == 0) {
                packed_ = readPiece();
                stream_.next_in = reinterpret_cast<Bytef*>(packed_.data());
                stream_.avail_in = static_cast<uInt>(packed_.size());
            }
            if (packed_.isEmpty() && stream_.total_in == 0)
                break;
            const int status = inflate(&stream_, Z_NO_FLUSH);
            if (status == Z_STREAM_END)
                inflateReset(&stream_);
            else if (status != Z_OK && stream_.avail_out == pieceBytes)
                throw InputError(status == Z_BUF_ERROR
                                     ? "the compressed file is cut off here; copy it again"
                                     : "the compressed file is damaged here, or has other data after its end");
        }
        piece.chop(stream_.avail_out);
        return piece;
    }

    QFile file_;
    bool isPacked_ = false;
    z_stream stream_{};
    QByteArray packed_;
    qint64 packedBytes_ = 0;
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
        const QString canonical = QFileInfo(path).canonicalFilePath();
        const QString real = canonical.isEmpty() ? path : canonical;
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
