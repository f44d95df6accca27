#pragma once

#include <QString>
#include <span>

namespace hotlab {

struct GlossaryEntry {
    const char* term;
    QString meaning;
    const char* pattern; // how the term looks in a text
};

/// In the order of the alphabet.
std::span<const GlossaryEntry> glossary();

/// A tooltip: `help`, then the meaning of each term that `about` uses. Empty if there is neither.
QString glossaryTip(const QString& about, const QString& help = {});

} // namespace hotlab
