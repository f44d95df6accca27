#pragma once

#include "app/commands/command.h"
#include "model/advice/advisor.h"

namespace hotlab {

Command adviseCommand();

/// The options that bound a fix's price, and what they say. Throws InputError.
QList<QCommandLineOption> boundOptions();
Bounds boundsIn(const Invocation& call);

} // namespace hotlab
