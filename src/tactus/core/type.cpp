#include <atomic>

#include <tactus/core/type.hpp>

namespace tactus {

TypeIndex detail::assign_type_index(std::atomic<TypeIndex>& index) {
    static std::atomic<TypeIndex> next{1};
    // Of two threads that ask at once, the first one's number stands.
    TypeIndex unassigned = 0;
    index.compare_exchange_strong(unassigned, next++);
    return index;
}

std::string_view detail::type_name_in(std::string_view signature) {
    constexpr std::string_view lead = "T = ";
    std::string_view name = signature.substr(signature.find(lead) + lead.size());
    name = name.substr(0, name.contains(';') ? name.find(';') : name.size() - 1);
    const std::size_t scope = name.substr(0, name.find('<')).rfind("::");
    if (scope != std::string_view::npos) name.remove_prefix(scope + 2);
    return name;
}

}  // namespace tactus
