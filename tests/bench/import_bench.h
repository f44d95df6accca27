#pragma once

namespace hotlab {

/// Times the import of a day's log and of a day's series, and a drag over the hundred curves that those leave.
void benchImport();

} // namespace hotlab
