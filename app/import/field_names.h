#pragma once

#include <QString>

namespace hotlab {

/// Import's messages and notes name options of the command line. This names the dialog's fields in their place.
QString withFieldNames(QString text);

} // namespace hotlab
