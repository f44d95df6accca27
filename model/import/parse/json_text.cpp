#include "model/import/parse/json_text.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/parse/number_cell.h"

#include <fmt/format.h>
#include <istream>

namespace hotlab {
namespace {

/// Far enough to see past the white space after a bracket.
constexpr std::size_t jsonStartBytes = 256;

/// One object's text as a stream.
class JsonObjectBuffer final : public std::streambuf {
public:
    explicit JsonObjectBuffer(JsonObjects& objects) : objects_(&objects) {}

    /// Starts counting towards the limit again.
    void noteDropped() { heldBytes_ = 0; }

protected:
    int_type underflow() override {
        piece_ = objects_->nextPiece();
        if ((heldBytes_ += piece_.size()) > limits::importLineBytes)
            throw InputError(
                fmt::format("one series or contributor is at most {} MB", limits::importLineBytes / 1'000'000));
        setg(piece_.data(), piece_.data(), piece_.data() + piece_.size());
        return piece_.empty() ? traits_type::eof() : traits_type::to_int_type(piece_.front());
    }

private:
    JsonObjects* objects_;
    std::string piece_;
    std::size_t heldBytes_ = 0;
};

} // namespace

bool startsJson(std::string_view text) {
    text = trimmed(text.substr(0, jsonStartBytes));
    text = trimmed(text.substr(text.starts_with('[') ? 1 : 0));
    return text.starts_with('{') && trimmed(text.substr(1)).starts_with('"');
}

bool JsonObjects::find() {
    for (std::string_view text; !(text = lines_->peek(jsonStartBytes)).empty();) {
        if (text.front() == '{' && startsJson(text)) {
            depth_ = 0;
            inString_ = escaped_ = ended_ = false;
            return true;
        }
        lines_->skip(std::min(text.size(), text.find('{', 1)));
    }
    return false;
}

void JsonObjects::scan(char c) {
    if (inString_) {
        inString_ = escaped_ || c != '"';
        escaped_ = !escaped_ && c == '\\';
        ended_ = c == '\n'; // a broken line must not take the next ones with it
    } else if (c == '{' || c == '[') {
        if (++depth_ > limits::nesting)
            throw InputError(fmt::format("nested too deeply; at most {} levels are allowed", limits::nesting));
    } else if (c == '}' || c == ']') {
        ended_ = --depth_ == 0;
    } else {
        inString_ = c == '"';
    }
}

std::string_view JsonObjects::nextPiece() {
    const std::string_view text = lines_->peek(1);
    std::size_t taken = 0;
    while (!ended_ && taken < text.size())
        scan(text[taken++]);
    lines_->skip(taken);
    return text.substr(0, taken);
}

std::string jsonProblem(const nlohmann::json::exception& error) {
    const std::string_view message = error.what();
    return "not valid JSON: " + printable(cutUtf8(message.substr(message.find("] ") + 2), 240));
}

nlohmann::json readJsonReport(Lines& lines, std::vector<std::string> path,
                              const std::function<void(const nlohmann::json&)>& take) {
    using Event = nlohmann::json::parse_event_t;
    JsonObjects objects(lines);
    objects.find();
    JsonObjectBuffer buffer(objects);
    std::istream stream(&buffer);
    path.emplace_back();
    std::vector<std::string> at; // the field at each level; empty in a list
    const auto keep = [&](int depth, Event event, const nlohmann::json& value) {
        at.resize(static_cast<std::size_t>(depth));
        if (event == Event::key)
            at.back() = lowered(value.get_ref<const std::string&>());
        if (event != Event::object_end || !take || at != path)
            return true;
        take(value);
        buffer.noteDropped();
        return false;
    };
    nlohmann::json rest;
    try {
        rest = nlohmann::json::parse(stream, keep, true, true);
    } catch (const nlohmann::json::exception& error) {
        if (objects.isCutOff() && lines.peek(1).empty())
            throw lineError(lines.number() + 1, "not valid JSON: the file is cut off; export it again");
        throw InputError(jsonProblem(error));
    }
    return rest;
}

const nlohmann::json& jsonField(const nlohmann::json& object, std::string_view name) {
    static const nlohmann::json none;
    for (auto field = object.begin(); object.is_object() && field != object.end(); ++field)
        if (field.key().size() == name.size() && lowered(field.key()) == name)
            return *field;
    return none;
}

std::string jsonCell(const nlohmann::json& value) {
    if (value.is_string())
        return value.get<std::string>();
    return value.is_null() ? "" : value.dump();
}

double jsonAmount(const nlohmann::json& value, std::string_view where) {
    if (value.is_number() && value >= 0)
        return value.get<double>();
    const NumberCell number = numberCellOf(jsonCell(value));
    if (!number.withPoint || jsonCell(value).find(',') != std::string::npos)
        throw InputError(where, "must be a number, 0 or more, not " + cited(jsonCell(value)));
    return *number.withPoint;
}

} // namespace hotlab
