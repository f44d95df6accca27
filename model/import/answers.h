#pragma once

#include "model/scenario/setting.h"

#include <map>
#include <memory>
#include <span>

namespace hotlab {

/// What the user knows and a file may not. A word is the name of one of its topic's choices, where it has any.
struct Answers {
    std::optional<double> periodS = {};
    std::optional<double> writeShare = {};
    std::optional<double> throttledPerS = {};
    std::optional<std::string> values = {};
    std::optional<std::string> keysAre = {};
    std::optional<std::string> report = {};
    std::optional<std::string> loggedAt = {};
    std::optional<std::string> format = {};
    std::optional<std::string> separator = {};
    std::optional<std::string> header = {};
    std::optional<std::string> decimal = {};
    std::optional<std::string> zone = {};

    std::optional<Data> data = {};                 // of the keys whose operations do not say
    std::map<std::string, Data> dataByPrefix = {}; // a prefix, which may lack its last mark, or a busy key's name
    std::optional<Data> dataOfEveryKey = {};       // whatever the operations say
    bool keepsAllKeys = false;                     // as hot keys, however little they matter
    std::shared_ptr<const Settings> plan = {};     // that the log was taken under

    /// Takes `KIND` or `PREFIX=KIND`. Throws InputError.
    void addData(std::string_view text);
    /// What was said of the keys with this prefix.
    std::optional<Data> dataOfPrefix(std::string_view prefix) const;
};

/// Whether the text is the prefix, with or without its last mark.
bool namesPrefix(std::string_view given, std::string_view prefix);

/// Its answer is a number, one of its choices, or any text.
struct ImportTopic {
    std::string_view option; // of `hotlab import`
    std::string_view label;
    std::string_view meaning;
    std::string example; // or all its choices
    std::optional<double> Answers::*number = nullptr;
    Unit unit = Unit::None;
    Range range = {};
    std::optional<std::string> Answers::*word = nullptr;
    std::vector<Choice> choices = {};

    /// Throws InputError, which says what is allowed.
    void answer(Answers& answers, std::string_view text) const;
    bool isAnswered(const Answers& answers) const {
        return number != nullptr ? (answers.*number).has_value() : (answers.*word).has_value();
    }
    /// The place of its answer among its choices; nothing if it has none.
    std::optional<std::size_t> choiceIn(const Answers& answers) const;
};

std::span<const ImportTopic> allTopics();
/// How the text is to be read. Each overrules what recognition finds.
std::span<const ImportTopic> readingTopics();
/// What the numbers that were read mean, in the order in which one answer can raise another question.
std::span<const ImportTopic> importTopics();
/// By its option.
const ImportTopic& topicNamed(std::string_view option);

/// The choices of `/workload/data`, in the order of `Data`.
const std::vector<Choice>& kindsOfData();

} // namespace hotlab
