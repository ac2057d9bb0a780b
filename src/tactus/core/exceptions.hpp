#pragma once

#include <exception>
#include <string>

namespace tactus {

/// In a `catch (...)`: the message of whatever was thrown.
inline std::string describe_exception() {
    try {
        throw;
    } catch (const std::exception& error) {
        return error.what();
    } catch (...) {
        return "it threw something that is not a std::exception";
    }
}

}  // namespace tactus
