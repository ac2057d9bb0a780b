#pragma once

#include <atomic>
#include <cstdint>
#include <source_location>
#include <string_view>

namespace tactus {

/// A small number for each C++ type, to index tables with. It depends on the order of first use, so
/// nothing that is saved, hashed or ordered may depend on it.
using TypeIndex = std::uint32_t;

namespace detail {
/// Zero until the type is first asked for.
template <class T>
inline constinit std::atomic<TypeIndex> index_of_type{0};
[[gnu::cold]] TypeIndex assign_type_index(std::atomic<TypeIndex>& index);
/// Cuts `X` out of a signature that ends in `T = X]` or has `T = X;`.
std::string_view type_name_in(std::string_view signature);
}  // namespace detail

template <class T>
[[gnu::always_inline]] inline TypeIndex type_index() {
    const TypeIndex index = detail::index_of_type<T>.load(std::memory_order_relaxed);
    return index != 0 ? index : detail::assign_type_index(detail::index_of_type<T>);
}

/// The type as the compiler spells it, for messages.
template <class T>
std::string_view type_name() {
    return detail::type_name_in(std::source_location::current().function_name());
}

}  // namespace tactus
