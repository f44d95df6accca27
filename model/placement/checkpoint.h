#pragma once

#include <functional>

namespace hotlab {

/// Long work calls this now and then, unless it is empty. It abandons the work by throwing.
using Checkpoint = std::function<void()>;

} // namespace hotlab
