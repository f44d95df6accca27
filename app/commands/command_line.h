#pragma once

namespace hotlab {

/// Runs the command that the arguments name. Returns the exit status: 0, 2 for bad input or usage, or else 1.
int runCommandLine(int argc, char** argv);

} // namespace hotlab
