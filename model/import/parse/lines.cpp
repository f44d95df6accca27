#include "model/import/parse/lines.h"

#include "model/base/limits.h"
#include "model/base/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace hotlab {

InputError lineError(std::int64_t line, std::string_view problem) {
    return {fmt::format("line {}", line), problem};
}

void expectDecoded(std::string_view key, std::int64_t line) {
    if (key.find("\xef\xbf\xbd") != std::string_view::npos)
        throw lineError(line, cited(key) + " is not UTF-8 text; save the file as UTF-8");
}

std::string LineAt::text() const {
    return file.empty() ? fmt::format("line {}", number) : fmt::format("line {} of {}", number, file);
}

bool Lines::readMore() {
    std::string piece;
    try {
        piece = ended_ ? std::string() : source_();
    } catch (const InputError& error) {
        if (number_ == 0 && buffer_.empty())
            throw;
        throw lineError(number_ + std::ranges::count(std::string_view(buffer_).substr(at_), '\n') + 1, error.what());
    }
    ended_ = piece.empty();
    buffer_.erase(0, std::exchange(at_, 0));
    buffer_ += piece;
    return !ended_;
}

std::string_view Lines::peek(std::size_t bytes) {
    while (buffer_.size() - at_ < bytes && readMore()) {
    }
    return std::string_view(buffer_).substr(at_);
}

std::optional<std::string_view> Lines::next() {
    std::size_t length = 0;
    for (bool found = false; !found;) {
        const std::string_view more = peek(length + 1).substr(length);
        const auto before = static_cast<std::size_t>(
            std::ranges::find_if(more, [](char c) { return c == '\n' || c == '\r'; }) - more.begin());
        found = more.empty() || before < more.size();
        length += before;
        if (length > limits::importLineBytes)
            throw lineError(number_ + 1, fmt::format("a line is at most {} MB", limits::importLineBytes / 1'000'000));
    }
    const std::string_view rest = peek(length + 2);
    if (rest.empty())
        return std::nullopt;
    at_ += std::min(rest.size(), length + (rest.substr(length).starts_with("\r\n") ? 2 : 1));
    ++number_;
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    return rest.substr(0, length).substr(rest.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

void Lines::skip(std::size_t bytes) {
    number_ += std::ranges::count(std::string_view(buffer_).substr(at_, bytes), '\n');
    at_ += bytes;
}

} // namespace hotlab
