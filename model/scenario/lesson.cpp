#include "model/scenario/lesson.h"

namespace hotlab {

bool SharedLesson::operator==(const SharedLesson& other) const {
    return get() == other.get() || (get() != nullptr && other.get() != nullptr && *get() == *other);
}

} // namespace hotlab
