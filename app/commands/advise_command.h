#pragma once

#include "app/commands/command.h"
#include "model/advice/advisor.h"
#include "model/base/quantity.h"

namespace hotlab {

/// An option's value, which must be a number from 0; nothing if the option is missing. Throws InputError.
std::optional<double> numberIn(const Invocation& call, const QString& option, Unit unit);

Command adviseCommand();

/// The options that bound a fix's price, and what they say. Throws InputError.
QList<QCommandLineOption> boundOptions();
Bounds boundsIn(const Invocation& call);

} // namespace hotlab
