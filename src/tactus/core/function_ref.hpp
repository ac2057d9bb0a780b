#pragma once

#include <type_traits>
#include <utility>

namespace tactus {

template <class Signature>
class FunctionRef;

/// A borrowed callable, for parameters. It never allocates, and must not outlive what it refers to.
template <class Return, class... Parameters>
class FunctionRef<Return(Parameters...)> {
public:
    template <class Function>
        requires(!std::is_same_v<Function, FunctionRef> &&
                 std::is_invocable_r_v<Return, const Function&, Parameters...>)
    FunctionRef(const Function& function)
        : object_(static_cast<const void*>(&function)),
          call_([](const void* object, Parameters... parameters) -> Return {
              return (*static_cast<const Function*>(object))(std::forward<Parameters>(parameters)...);
          }) {}

    Return operator()(Parameters... parameters) const {
        return call_(object_, std::forward<Parameters>(parameters)...);
    }

private:
    const void* object_;
    Return (*call_)(const void*, Parameters...);
};

}  // namespace tactus
