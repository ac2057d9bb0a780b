#include <algorithm>
#include <atomic>
#include <string>

#include <tactus/core/type.hpp>

namespace tactus {
namespace {

struct Respelling {
    std::string_view from, to;
};

/// Saved games have names as GCC spells them. The first match counts, so GCC's own longer spellings come first.
constexpr Respelling to_gcc[] = {{"long long unsigned int", "long long unsigned int"},
                                 {"long long int", "long long int"},
                                 {"long unsigned int", "long unsigned int"},
                                 {"long int", "long int"},
                                 {"long double", "long double"},
                                 {"short unsigned int", "short unsigned int"},
                                 {"short int", "short int"},
                                 {", ", ", "},
                                 {"unsigned long long", "long long unsigned int"},
                                 {"unsigned __int64", "long long unsigned int"},
                                 {"unsigned long", "long unsigned int"},
                                 {"unsigned short", "short unsigned int"},
                                 {"long long", "long long int"},
                                 {"__int64", "long long int"},
                                 {"long", "long int"},
                                 {"short", "short int"},
                                 {"(anonymous namespace)", "{anonymous}"},
                                 {"`anonymous namespace'", "{anonymous}"},
                                 {"`anonymous-namespace'", "{anonymous}"},
                                 {"tactus::", ""},  // GCC leaves out the scope that `type_name` itself is in.
                                 {"struct ", ""},
                                 {"class ", ""},
                                 {"union ", ""},
                                 {"enum ", ""},
                                 {",", ", "},
                                 {" *", "*"},
                                 {" &", "&"}};

bool in_word(char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c & 0x80) != 0;
}

bool splits_word(std::string_view name, std::size_t at) {
    return at > 0 && at < name.size() && in_word(name[at - 1]) && in_word(name[at]);
}

std::string respelt(std::string_view name) {
    std::string result;
    for (std::size_t at = 0; at < name.size();) {
        const auto rule = std::ranges::find_if(to_gcc, [&](const Respelling& one) {
            return name.substr(at).starts_with(one.from) && !splits_word(name, at) &&
                   !splits_word(name, at + one.from.size());
        });
        if (rule != std::end(to_gcc)) {
            result += rule->to;
            at += rule->from.size();
            continue;
        }
        if (name[at] == '>' && result.ends_with('>')) result += ' ';
        result += name[at++];
    }
    return result;
}

std::string_view template_argument_in(std::string_view signature) {
    // GCC ends with `[with T = X; ...]` and Clang with `[T = X]`.
    if (constexpr std::string_view lead = "T = "; signature.contains(lead)) {
        const std::string_view rest = signature.substr(signature.find(lead) + lead.size());
        return rest.substr(0, rest.contains(';') ? rest.find(';') : rest.size() - 1);
    }
    // MSVC ends with `type_name<struct X>(void)`.
    constexpr std::string_view lead = "type_name<";
    std::string_view rest = signature.substr(signature.find(lead) + lead.size());
    rest = rest.substr(0, rest.rfind('>'));
    return rest.substr(0, rest.find_last_not_of(' ') + 1);
}

}  // namespace

TypeIndex detail::assign_type_index(std::atomic<TypeIndex>& index) {
    static std::atomic<TypeIndex> next{1};
    // Of two threads that ask at once, the first one's number stands.
    TypeIndex unassigned = 0;
    index.compare_exchange_strong(unassigned, next++);
    return index;
}

std::string detail::type_name_in(std::string_view signature) {
    std::string_view name = template_argument_in(signature);
    const std::size_t scope = name.substr(0, name.find('<')).rfind("::");
    if (scope != std::string_view::npos) name.remove_prefix(scope + 2);
    return respelt(name);
}

}  // namespace tactus
