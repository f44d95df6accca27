#pragma once

#include "app/commands/command.h"

// What a command may not write over. Each check throws InputError, and is made before anything is written.

namespace hotlab {

/// Refuses a path that leads to a file which the command reads. `--force` does not change that.
void refuseToReplaceInput(const Invocation& call, const QString& path);

/// Refuses to replace these files, unless `--force` is given. `why` says what makes them the user's.
void refuseUnlessForced(const Invocation& call, const QStringList& paths, const QString& why);

} // namespace hotlab
