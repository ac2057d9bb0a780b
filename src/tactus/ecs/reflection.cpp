#include <algorithm>
#include <utility>

#include <tactus/ecs/reflection.hpp>

namespace tactus {
namespace {

/// Like the types' indices, it describes the program and no engine in it.
constinit const detail::Enrolled* newest_enrolled = nullptr;

std::vector<const ComponentType*> enrolled_types(bool reflected) {
    std::vector<const ComponentType*> types;
    for (const detail::Enrolled* link = newest_enrolled; link; link = link->next) {
        if ((link->type().description != nullptr) == reflected) types.push_back(&link->type());
    }
    return types;
}

}  // namespace

detail::Enrolled::Enrolled(ComponentType::Getter getter) : type(getter), next(std::exchange(newest_enrolled, this)) {}

std::vector<const ComponentType*> detail::unreflected_tags() { return enrolled_types(false); }

std::vector<const ComponentType*> enrolled_components() {
    std::vector<const ComponentType*> types = enrolled_types(true);
    std::ranges::sort(types, {}, [](const ComponentType* type) { return type->description().name; });
    return types;
}

}  // namespace tactus
