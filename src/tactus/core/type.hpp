#pragma once

#include <cstdint>
#include <source_location>
#include <string_view>

namespace tactus {

/// A small number for each C++ type, to index tables with. It depends on the order of first use, so
/// nothing that is saved, hashed or ordered may depend on it.
using TypeIndex = std::uint32_t;

namespace detail {
TypeIndex next_type_index();
/// Cuts `X` out of a signature that ends in `T = X]` or has `T = X;`.
std::string_view type_name_in(std::string_view signature);
}  // namespace detail

template <class T>
TypeIndex type_index() {
    static const TypeIndex index = detail::next_type_index();
    return index;
}

/// The type as the compiler spells it, for messages.
template <class T>
std::string_view type_name() {
    return detail::type_name_in(std::source_location::current().function_name());
}

}  // namespace tactus
