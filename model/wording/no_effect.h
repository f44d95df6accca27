#pragma once

#include "model/scenario/setting.h"

namespace hotlab {

/// Knows which of a scenario's settings change nothing at any time of its run, whatever their own values.
class IdleSettings {
public:
    /// These settings have no effect if the condition holds. A pointer that ends in a slash stands for its whole group.
    struct Rule {
        std::vector<std::string_view> pointers;
        bool holds;
        std::string_view reason;
    };

    explicit IdleSettings(const Scenario& scenario = {});

    /// "no effect: the cache is off". Empty where the setting has an effect, or may have.
    std::string noteOn(const Field& field) const;

private:
    Settings least_; // each number, flag and choice at the lowest that it is in the run
    Settings most_;
    bool countsBytes_ = false;
    std::vector<Rule> rules_; // for the settings of the whole run
    std::vector<std::vector<Rule>> familyRules_;
};

/// The same note, for settings that hold throughout.
std::string whyNoEffect(const Field& field, const Settings& settings);

} // namespace hotlab
