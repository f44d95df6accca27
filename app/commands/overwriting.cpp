#include "app/commands/overwriting.h"

#include "app/files/files.h"
#include "model/base/input_error.h"

namespace hotlab {

void refuseToReplaceInput(const Invocation& call, const QString& path) {
    for (const QString& input : call.inputs)
        if (isSameFile(path, input))
            throw InputError(
                "--out",
                ("writing " + path + " would replace the input " + input + "; name another file").toStdString());
}

void refuseUnlessForced(const Invocation& call, const QStringList& paths, const QString& why) {
    if (!paths.isEmpty() && !call.options->isSet("force"))
        throw InputError(paths.join(", ").toStdString(),
                         why.toStdString() + ", so nothing was written; choose another --out, or add --force");
}

} // namespace hotlab
