#pragma once

#include "model/scenario/lesson.h"

#include <map>

namespace hotlab {

/// Figures as a teacher reads and writes them: `{Hottest shard}`, where a file has `{/load/max}`.
class FigureNames {
public:
    /// Knows every figure of the whole run and of the first few hot keys, and those that are listed. No two get the
    /// same name.
    explicit FigureNames(Settings settings, const std::vector<std::string>& listed = {});

    /// The pointer itself, if it is not known.
    std::string nameOf(const std::string& figure) const;
    std::string withNames(std::string text) const;
    /// Braces around anything else, such as a Redis hash tag, stay as they are.
    std::string withPointers(std::string text) const;
    /// A message about a lesson's file, with pages for steps, and with words for fields, figures and settings.
    std::string inTeachersWords(std::string_view message, const Lesson& lesson) const;

private:
    void add(const std::string& figure);
    std::string wordsForPointers(std::string_view message) const;

    Settings settings_;
    std::map<std::string, std::string> names_; // by pointer
    std::map<std::string, int> uses_;          // of each label
};

/// Every figure that a page's texts, tiles and goals name.
std::vector<std::string> figuresOn(const LessonStep& page);

} // namespace hotlab
