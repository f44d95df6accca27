#pragma once

#include "model/run/run.h"

namespace hotlab {

/// What a picture of an incident shows: the incident, and some calm on each side.
Span surroundingsOf(Span incident, const Run& run);

/// Whether the incident and its surroundings are so short a part of the run that they need a picture of their own.
bool needsACloseUp(Span incident, const Run& run);

/// The frames that the whole run must have for its incidents to be seen clearly, as far as memory allows.
int framesToShow(std::span<const Span> incidents, const Run& run);

} // namespace hotlab
