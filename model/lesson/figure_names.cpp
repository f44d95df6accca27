#include "model/lesson/figure_names.h"

#include "model/lesson/evidence.h"
#include "model/lesson/walk.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// As the editor labels a page's field.
std::string_view wordsForField(std::string_view field) {
    static const std::map<std::string_view, std::string_view> labels{{"story", "text"},
                                                                     {"working", "arithmetic"},
                                                                     {"set", "settings"},
                                                                     {"callout", "words on the picture"},
                                                                     {"compare_name", "name of the comparison"}};
    return labels.contains(field) ? labels.at(field) : field;
}

} // namespace

FigureNames::FigureNames(Settings settings, const std::vector<std::string>& listed) : settings_(std::move(settings)) {
    // The usual ones come first, so that they get the plain name where two figures share a label.
    for (const std::string& figure : usualFigures(settings_))
        add(figure);
    for (const Figure& figure : figureTable())
        if (figure.list().empty())
            add(figure.pointer);
    for (const std::string& figure : listed)
        add(figure);
}

void FigureNames::add(const std::string& figure) {
    const std::optional<FigureAt> found = findFigure(figure);
    if (!found || names_.contains(figure))
        return;
    const std::string label = found->label(settings_);
    const int use = ++uses_[label];
    names_[figure] = use == 1 ? label : fmt::format("{} ({})", label, use);
}

std::string FigureNames::nameOf(const std::string& figure) const {
    const auto found = names_.find(figure);
    return found == names_.end() ? figure : found->second;
}

std::string FigureNames::withNames(std::string text) const {
    for (const auto& [figure, name] : names_)
        boost::replace_all(text, '{' + figure + '}', '{' + name + '}');
    return text;
}

std::string FigureNames::withPointers(std::string text) const {
    for (const auto& [figure, name] : names_)
        boost::replace_all(text, '{' + name + '}', '{' + figure + '}');
    return text;
}

std::string FigureNames::wordsForPointers(std::string_view message) const {
    std::string words;
    for (std::size_t slash = message.find('/'); slash != std::string_view::npos; slash = message.find('/')) {
        const std::string pointer(
            message.substr(slash, message.find_first_not_of("/_abcdefghijklmnopqrstuvwxyz0123456789", slash) - slash));
        words += message.substr(0, slash);
        if (const std::optional<Field> field = findField(pointer); field && field->existsIn(settings_))
            words += labelWithKey(*field, settings_);
        else if (const std::optional<FigureAt> figure = findFigure(pointer))
            words += figure->label(settings_);
        else
            words += pointer;
        message.remove_prefix(slash + pointer.size());
    }
    return words += message;
}

/// Such a message starts with `/lesson/FIELD` or `step N, /lesson/steps/M/FIELD`.
std::string FigureNames::inTeachersWords(std::string_view message, const Lesson& lesson) const {
    const std::size_t colon = message.find(": ");
    std::string_view place = message.substr(0, colon);
    const bool isOfStep = place.starts_with("step ");
    if (colon == std::string_view::npos || (!isOfStep && !place.starts_with("/lesson/")))
        return wordsForPointers(message);
    std::size_t step = 0;
    if (isOfStep)
        std::from_chars(place.data() + place.find(' ') + 1, place.data() + place.size(), step);
    for (int slashes = isOfStep ? 4 : 2; slashes > 0; --slashes)
        place.remove_prefix(place.find('/') + 1);
    const std::string_view field = place.substr(0, place.find('/'));
    const std::string problem = wordsForPointers(message.substr(colon + 2));
    if (field == "takeaway" || field == "steps")
        return (field == "steps" ? "Pages: " : "Takeaway: ") + problem;
    return fmt::format("Page {}, {}: {}", pageOfStep(lesson, step) + 1, wordsForField(field), problem);
}

std::vector<std::string> figuresOn(const LessonStep& page) {
    std::vector<std::string> figures = figuresIn(page.text + page.working);
    for (const Answer& answer : page.question.value_or(Question()).answers)
        std::ranges::copy(figuresIn(answer.why), std::back_inserter(figures));
    for (const Goal& goal : page.goals)
        std::ranges::transform(goal.claims, std::back_inserter(figures), &Claim::figure);
    std::ranges::copy(page.tiles, std::back_inserter(figures));
    return figures;
}

} // namespace hotlab
