#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace lambent {

// A failure that the user can mend. The message names the place, the value and the limit; the help names the fix.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& message, std::string help = {})
        : std::runtime_error(message), help_(std::move(help)) {}

    const std::string& help() const { return help_; }

private:
    std::string help_;
};

// The command line itself is wrong.
class UsageError : public Error {
public:
    using Error::Error;
};

}  // namespace lambent
