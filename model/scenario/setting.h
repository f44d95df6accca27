#pragma once

#include "model/base/quantity.h"
#include "model/scenario/sources.h"

#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

namespace hotlab {

enum class Type : std::uint8_t { Flag, Whole, Number, Text, Choice, Numbers, Texts };

/// What a change to a setting may do during a run.
enum class Timing : std::uint8_t {
    Fixed, // nothing: it holds for the whole run
    Step,  // switch at once
    Ramp,  // switch, or move in a straight line
    Event, // a count of things that have happened: each rise is one more
};

struct Choice {
    std::string_view name;
    std::string_view label;
};

struct Range {
    double min = 0;
    double max = 0;
};

struct SliderScale {
    double min = 0;
    double max = 0;
    bool logarithmic = false;
};

class KindSet {
public:
    constexpr KindSet() = default;
    constexpr KindSet(std::initializer_list<Kind> kinds) : bits_(0) {
        for (const Kind kind : kinds)
            bits_ |= 1U << static_cast<unsigned>(kind);
    }
    constexpr KindSet with(Kind kind) const {
        KindSet more{kind};
        more.bits_ |= bits_;
        return more;
    }
    constexpr bool has(Kind kind) const { return (bits_ >> static_cast<unsigned>(kind) & 1U) != 0; }

private:
    unsigned bits_ = ~0U;
};

/// Where a setting lives in the typed Settings.
struct Binding {
    Type type;
    Value (*get)(const Settings&, ListIndexes);
    void (*set)(Settings&, ListIndexes, const Value&);
};

/// One row of the settings table.
struct Setting {
    std::string_view pointer; // in the first family or index; a hot key's settings have * for its number
    Binding binding;
    std::string_view label;
    std::string_view help;
    Unit unit = Unit::None;
    Range range = {};
    std::string_view zeroMeans = {}; // when set, 0 is allowed below the range and reads as this word
    SliderScale slider = {};         // the part of the range worth dragging through; empty for no slider
    std::vector<Choice> choices = {};
    KindSet kinds = {};
    Timing timing = Timing::Ramp;
    bool assumed = false; // our stand-in for something that the vendor does not publish

    /// Whether its control is shown. What a system does with it is in that system's plan.
    bool appliesTo(const Settings& settings) const { return kinds.has(settings.cluster.kind); }
    Type type() const { return binding.type; }
    bool isNumber() const { return type() == Type::Whole || type() == Type::Number; }
    bool perHotKey() const { return pointer.find('*') != std::string_view::npos; }
    bool perFamily() const;
    bool perIndex() const;

    /// "a whole number from 1 to 4,096", for messages and the manual.
    std::string allowed() const;
    bool accepts(const Value& value) const;
    /// For a field in the window: "Off", "2.5k /s", a choice's label, a list with commas.
    std::string format(const Value& value) const;
    /// Reads what a person typed. Throws InputError, which says what is allowed.
    Value parse(std::string_view text) const;
};

/// Every setting, in the order of the file.
std::span<const Setting> settingsTable();

/// A setting and, if each family, hot key or index has its own value of that setting, which of them is meant.
struct Field {
    const Setting* setting = nullptr;
    ListIndexes at = {}; // those that the setting does not need are 0

    /// The same setting of another family, hot key or index.
    Field movedTo(ListIndexes other) const;
    std::string pointer() const;
    bool existsIn(const Settings& settings) const;
    Value get(const Settings& settings) const;
    /// Its value, as Setting::format writes it.
    std::string textIn(const Settings& settings) const { return setting->format(get(settings)); }
    /// The hot key, family or index that it belongs to; empty unless others have the same setting, or may have.
    std::string ownerIn(const Settings& settings) const;
    /// The value must be one that the setting accepts.
    void set(Settings& settings, const Value& value) const;
    bool operator==(const Field&) const = default;
};

std::optional<Field> findField(std::string_view pointer);
/// Throws InputError, which suggests the nearest known name.
Field fieldAt(std::string_view pointer);
/// Throws InputError unless these settings have the field's family, hot key and index.
void checkExists(const Field& field, const Settings& settings);
/// "the index" or, among several, "index 2".
std::string indexName(const Cluster& cluster, std::size_t index);
/// "/workload", "/more_families/0/workload".
std::string workloadPointer(std::size_t family);
/// Every field that these settings have, in the order of the file.
std::vector<Field> fieldsOf(const Settings& settings);

} // namespace hotlab
