#include "model/scenario/strict_json.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/suggestion.h"

#include <fmt/format.h>
#include <set>

namespace hotlab {
namespace {

/// A pass before the real one, for what the parser lets through. Its callback could do the same, but takes quadratic
/// time on a long list of objects.
class StrictPass final : public nlohmann::json::json_sax_t {
public:
    bool null() override { return entry(); }
    bool boolean(bool /*value*/) override { return entry(); }
    bool number_integer(number_integer_t /*value*/) override { return entry(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return entry(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return entry(); }
    bool string(string_t& /*value*/) override { return entry(); }
    bool binary(binary_t& /*value*/) override { return entry(); }
    bool start_object(std::size_t /*size*/) override { return open(false); }
    bool start_array(std::size_t /*size*/) override { return open(true); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        levels_.back().name = name;
        if (!levels_.back().names.insert(name).second)
            throw InputError(pointer(), "this field is repeated; give it once");
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        const std::string_view message = error.what();
        const std::string near = pointer();
        throw InputError(near.empty() ? "not valid JSON" : "not valid JSON near " + near,
                         message.substr(message.find("] ") + 2, 240));
    }

private:
    struct Level {
        bool isList = false;
        std::size_t entries = 0;
        std::string name = {};
        std::set<std::string> names = {};
    };

    bool entry() {
        if (!levels_.empty())
            ++levels_.back().entries;
        return true;
    }

    bool open(bool isList) {
        if (levels_.size() == limits::nesting)
            throw InputError(pointer(),
                             fmt::format("nested too deeply; at most {} levels are allowed", limits::nesting));
        levels_.push_back({isList});
        return true;
    }

    bool close() {
        levels_.pop_back();
        return entry();
    }

    std::string pointer() const {
        std::string path;
        for (const Level& level : levels_)
            if (level.isList || !level.name.empty())
                path += "/" + (level.isList ? std::to_string(level.entries) : level.name.substr(0, 100));
        return path;
    }

    std::vector<Level> levels_;
};

} // namespace

nlohmann::json parseStrictJson(std::string_view text) {
    StrictPass pass;
    nlohmann::json::sax_parse(text, &pass, nlohmann::json::input_format_t::json, true, true);
    return nlohmann::json::parse(text, nullptr, true, true);
}

void expectObject(const nlohmann::json& value, const std::string& pointer, const std::vector<std::string>& known) {
    if (!value.is_object())
        throw InputError(pointer.empty() ? "the top level" : pointer, "must be an object, not " + quoted(value));
    for (const auto& [name, member] : value.items())
        if (std::ranges::find(known, name) == known.end())
            throw InputError(pointer + "/" + name.substr(0, 100), unknownField(name, known));
}

void expectList(const nlohmann::json& value, const std::string& pointer, std::size_t mostEntries) {
    if (!value.is_array())
        throw InputError(pointer, "must be a list, not " + quoted(value));
    if (value.size() > mostEntries)
        throw InputError(pointer, fmt::format("has {} entries; at most {} are allowed", value.size(), mostEntries));
}

std::string quoted(const nlohmann::json& value) {
    const std::string text = value.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
    return text.size() > 60 ? text.substr(0, 57) + "..." : text;
}

} // namespace hotlab
