#include <algorithm>
#include <utility>

#include <tactus/ecs/reflection.hpp>

namespace tactus {
namespace {

/// Like the types' indices, it describes the program and no engine in it.
constinit const detail::Enrolled* newest_enrolled = nullptr;

}  // namespace

detail::Enrolled::Enrolled(const ComponentType& (*getter)())
    : type(getter), next(std::exchange(newest_enrolled, this)) {}

std::vector<const ComponentType*> enrolled_components() {
    std::vector<const ComponentType*> types;
    for (const detail::Enrolled* link = newest_enrolled; link; link = link->next) types.push_back(&link->type());
    std::ranges::sort(types, {}, [](const ComponentType* type) { return type->description().name; });
    return types;
}

}  // namespace tactus
