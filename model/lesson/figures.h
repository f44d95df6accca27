#pragma once

#include "model/base/quantity.h"
#include "model/results/report.h"
#include "model/scenario/lesson.h"

namespace hotlab {

/// A report's figures by their JSON Pointers, as `hotlab run --json` names them.
class Figures {
public:
    explicit Figures(const Report& report);

    /// With its unit: "180%", "4.5 ms". A dash where this run has no such figure.
    std::string format(const std::string& figure) const;
    /// The text with each `{/pointer}` replaced by that figure.
    std::string fill(std::string_view text) const;
    /// Nothing for a word or a flag, and where this run has no such figure.
    std::optional<double> number(const std::string& figure) const;
    const Verdict& verdict() const { return verdict_; }
    /// A claim of a verdict holds if that kind is among the causes.
    bool meets(const Claim& claim) const;
    /// Null if all hold.
    const Claim* firstUnmet(const std::vector<Claim>& claims) const;

private:
    std::map<std::string, Value, std::less<>> values_;
    Verdict verdict_;
};

/// The figures that a text names, in order.
std::vector<std::string> figuresIn(std::string_view text);

/// Where a figure is one of this list's, puts `standIn` in the place of its index, and returns that index.
std::optional<std::size_t> takeListIndex(std::string& figure, std::string_view list, std::string_view standIn);

/// A figure's name ends in its unit.
Unit unitOfFigure(std::string_view figure);
std::string formatFigure(std::string_view figure, double number);

/// The text with a mark in each figure's place, for as long as there is no run.
std::string withoutFigures(std::string_view text);

/// Throws InputError unless reports on such settings have this figure. Returns a value of its type.
Value checkFigure(const std::string& figure, const Settings& settings);
/// The same for each figure in a text.
void checkFiguresIn(std::string_view text, const Settings& settings);

} // namespace hotlab
