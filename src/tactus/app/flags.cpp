#include <algorithm>

#include <tactus/app/flags.hpp>
#include <tactus/core/error.hpp>

namespace tactus {

template <class T>
const T& Flags::value(std::string_view name, std::string_view kind) const {
    const auto flag = std::ranges::find(flags_, name, &Flag::name);
    const T* found = flag == flags_.end() ? nullptr : std::get_if<T>(&flag->value);
    if (!found) misuse("there is no {0} flag called {1}: add it in App::configure, with add_{0}", kind, name);
    return *found;
}

bool Flags::is_given(std::string_view name) const {
    const auto flag = std::ranges::find(flags_, name, &Flag::name);
    if (flag == flags_.end()) misuse("there is no flag called {}: add it in App::configure", name);
    return flag->given;
}

double Flags::number(std::string_view name) const { return value<double>(name, "number"); }
const std::string& Flags::text(std::string_view name) const { return value<std::string>(name, "text"); }

}  // namespace tactus
