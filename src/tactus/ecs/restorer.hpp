#pragma once

#include <functional>
#include <tuple>

namespace tactus {

/// Holds a copy of some state, and puts it back each time that it is called.
using Restorer = std::function<void()>;

/// Copies the variables, which must outlive every call of the result.
template <class... Ts>
Restorer remember(Ts&... variables) {
    return [places = std::tuple<Ts*...>(&variables...), values = std::tuple<Ts...>(variables...)] {
        std::apply([&](Ts*... place) { std::tie(*place...) = values; }, places);
    };
}

}  // namespace tactus
