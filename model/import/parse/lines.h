#pragma once

#include "model/base/input_error.h"

#include <cstdint>
#include <functional>
#include <optional>

namespace hotlab {

/// Gives the next piece of UTF-8, cut anywhere, and nothing at the end. It may throw to stop the reading.
using TextSource = std::function<std::string()>;

/// A line that a message may name once all files have been read.
struct LineAt {
    std::int64_t number = 0;
    std::string_view file = {}; // empty where there is only one

    std::string text() const;
};

/// The lines of a text that arrives in pieces. A line ends at LF, CRLF or CR, and loses the byte-order mark
/// that joining two files leaves at its start.
class Lines {
public:
    explicit Lines(TextSource source) : source_(std::move(source)) {}

    /// The next line that is not yet taken, valid until the next call. Throws InputError if it is too long.
    std::optional<std::string_view> next();
    /// At least this many of the bytes to come, where there are that many.
    std::string_view peek(std::size_t bytes);
    /// Takes so many of the bytes that `peek` gave, whatever lines they are.
    void skip(std::size_t bytes);
    /// Of the last line taken, from 1.
    std::int64_t number() const { return number_; }

private:
    bool readMore();

    TextSource source_;
    std::string buffer_;
    std::size_t at_ = 0;
    std::int64_t number_ = 0;
    bool ended_ = false;
};

InputError lineError(std::int64_t line, std::string_view problem);

/// Throws InputError if the key has bytes that could not be decoded: they would rename it, and so move it to another
/// shard.
void expectDecoded(std::string_view key, std::int64_t line);

} // namespace hotlab
