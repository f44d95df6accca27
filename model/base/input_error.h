#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace hotlab {

/// Input that the user can correct. The message names the field and what is allowed; whoever opened the file adds
/// its name.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    InputError(std::string_view field, std::string_view problem)
        : std::runtime_error(std::string(field) + ": " + std::string(problem)) {}
};

} // namespace hotlab
