#pragma once

#include <QColor>
#include <QFont>

// Every colour and font of the window.

namespace hotlab {

struct Theme {
    QColor page, card, border, grid;
    QColor text, muted;
    QColor accent, onAccent;
    QColor hot, warm, good;                          // `hot` is red, and means failing or overloaded and nothing else
    QColor key;                                      // the hot key that is followed
    QColor idleLoad, fullLoad, overLoad, doubleLoad; // the load scale at 0, 100%, just above, and 200%
};

/// Light or dark, as the application's palette is.
const Theme& theme();

/// Overrides the system's choice, for every window.
void useDarkTheme(bool dark);

/// Blues up to the limit, then a break to orange and red. The pair holds for colour-blind viewers.
QColor loadColour(double load);
constexpr double hottestLoadShown = 2;
/// For a small shape: lifted a little, since an idle shard's own colour is hard to see.
QColor shardColour(double load);
/// Black or white, whichever can be read on it.
QColor inkOn(const QColor& fill);

QColor mixed(const QColor& from, const QColor& to, double share);

enum class TextRole : std::uint8_t { Small, Section, Caption, Body, Title, Verdict, Figure, Brand };
QFont fontOf(TextRole role);

/// For a top-level window. Widgets choose a look with the property `look`: card, inset, bar, link, chip, muted,
/// hot, notice, good, page, primary, sum for arithmetic, and tinted or lit for what is highlighted.
QString styleSheetOf(const Theme& colours);

} // namespace hotlab
