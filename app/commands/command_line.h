#pragma once

#include <QString>

namespace hotlab {

/// Writes why the program failed to standard error.
void printFailure(const QString& message);

/// Runs the command that the arguments name. Returns the exit status: 0, 2 for bad input or usage, 3 for a check that
/// fails, or else 1.
int runCommandLine(int argc, char** argv, void (*showFailure)(const QString& message) = printFailure);

} // namespace hotlab
