#pragma once

#include <array>
#include <cstddef>

namespace hotlab {

enum Op : std::size_t { Read, Write };
constexpr std::array<Op, 2> bothOps{Read, Write};

template <typename T>
using PerOp = std::array<T, 2>;

} // namespace hotlab
