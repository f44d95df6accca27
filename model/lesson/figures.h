#pragma once

#include "model/scenario/lesson.h"
#include "model/wording/figure.h"

namespace hotlab {

/// A report's figures by their JSON Pointers, as `hotlab run --json` names them.
class Figures {
public:
    explicit Figures(Report report) : report_(std::move(report)) {}

    /// With its unit: "180%", "4.5 ms". A dash where this run has no such figure.
    std::string format(const std::string& figure) const;
    /// The text with each `{/pointer}` replaced by that figure.
    std::string fill(std::string_view text) const;
    /// Nothing for a word or a flag, and where this run has no such figure.
    std::optional<double> number(const std::string& figure) const;
    const Verdict& verdict() const { return report_.verdict; }
    /// A claim of a verdict holds if that kind is among the causes.
    bool meets(const Claim& claim) const;
    /// Null if all hold.
    const Claim* firstUnmet(const std::vector<Claim>& claims) const;

private:
    std::optional<Value> valueOf(std::string_view figure) const;

    Report report_;
};

/// The figures that a text names, in order.
std::vector<std::string> figuresIn(std::string_view text);

/// The text with a mark in each figure's place, for as long as there is no run.
std::string withoutFigures(std::string_view text);

/// Throws InputError unless reports on such settings have this figure. Returns a value of its type.
Value checkFigure(const std::string& figure, const Settings& settings);
/// The same for each figure in a text.
void checkFiguresIn(std::string_view text, const Settings& settings);

} // namespace hotlab
