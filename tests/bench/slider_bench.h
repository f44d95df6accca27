#pragma once

#include <QString>

namespace hotlab {

/// Times a slider's move to its pixels, beside a bare repaint of the same plots.
void benchSlider(const QString& shards);

/// Times the flow's frames as it plays, beside a bare repaint, and counts those that a pause draws.
void benchFlow();

/// For each preset, the page whose events run takes longest to follow its fluid one.
void benchEventsInTheWindow();

} // namespace hotlab
