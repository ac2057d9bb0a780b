#include <ranges>

#include <tactus/core/type_map.hpp>

namespace tactus {

void TypeMap::insert(TypeIndex type, Owner object) {
    if (type >= objects_.size()) objects_.resize(type + 1);
    objects_[type] = object.get();
    owners_.emplace_back(type, std::move(object));
}

void TypeMap::hide(TypeIndex type) {
    if (type < objects_.size()) objects_[type] = nullptr;
}

void* TypeMap::reveal(TypeIndex type) {
    for (const auto& [owned_type, object] : std::views::reverse(owners_)) {
        if (owned_type != type) continue;
        objects_[type] = object.get();
        return object.get();
    }
    return nullptr;
}

std::vector<TypeIndex> TypeMap::types() const {
    std::vector<TypeIndex> visible;
    for (const auto& [type, object] : owners_) {
        if (objects_[type] == object.get()) visible.push_back(type);
    }
    return visible;
}

TypeMap::~TypeMap() {
    while (!owners_.empty()) {
        const auto [type, dying] = std::move(owners_.back());
        owners_.pop_back();
        objects_[type] = nullptr;
    }
}

}  // namespace tactus
