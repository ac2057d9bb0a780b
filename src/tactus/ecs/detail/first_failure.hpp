#pragma once

#include <exception>

namespace tactus::detail {

/// A hook that throws must not leave the others, or the change itself, half done.
class FirstFailure {
public:
    template <class Action>
    void attempt(Action action) {
        try {
            action();
        } catch (...) {
            if (!failure_) failure_ = std::current_exception();
        }
    }
    void rethrow() const {
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    std::exception_ptr failure_;
};

}  // namespace tactus::detail
