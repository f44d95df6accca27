#pragma once

#include "model/base/checkpoint.h"
#include "model/lesson/hand_in.h"
#include "model/scenario/scenario.h"

namespace hotlab {

/// One file that was given to be marked.
struct Submission {
    std::string file;
    HandIn handIn = {};
    std::string problem = {}; // why it could not be read
};

/// One question or challenge of one student, or something that could not be marked.
struct Mark {
    std::string file;
    std::string student = {};
    std::string lesson = {};
    std::optional<std::size_t> page = {}; // from 1
    std::optional<bool> passes = {};      // nothing where it is not marked
    std::string why = {};

    /// Then it is the file's only mark, and says why nothing in the file was marked.
    bool isOfWholeFile() const { return lesson.empty() && !page; }
};

/// The lessons with their answers.
struct AnswerKey {
    std::vector<SharedLesson> set;                             // the teacher's own; everyone is marked on these
    std::vector<std::pair<std::string, SharedLesson>> presets; // by name; only for those who answered in them
};

/// In the order of the submissions, the lessons and the pages. Of a challenge's attempt it takes only the values of the
/// free controls, and runs the teacher's page with them, as the window does. Throws InputError if a lesson that is set
/// has no answers, or has the name of another.
std::vector<Mark> marksOf(const std::vector<Submission>& submissions, const AnswerKey& key,
                          const Checkpoint& checkpoint = {});

} // namespace hotlab
