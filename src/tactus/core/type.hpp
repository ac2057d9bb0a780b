#pragma once

#include <atomic>
#include <cstdint>
#include <source_location>
#include <string>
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
/// The name of `T` in the signature of `type_name<T>`, as GCC, Clang, clang-cl or MSVC gives it.
std::string type_name_in(std::string_view signature);
}  // namespace detail

template <class T>
[[gnu::always_inline]] inline TypeIndex type_index() {
    const TypeIndex index = detail::index_of_type<T>.load(std::memory_order_relaxed);
    return index != 0 ? index : detail::assign_type_index(detail::index_of_type<T>);
}

/// The type's name, without its scope. It is the same with every compiler, unless a template argument is a type that
/// platforms define differently, such as `std::string` or `std::int64_t`.
template <class T>
std::string_view type_name() {
    // Never destroyed, since other statics' destructors may still use it.
    static const auto* const name =
        new std::string(detail::type_name_in(std::source_location::current().function_name()));
    return *name;
}

}  // namespace tactus
