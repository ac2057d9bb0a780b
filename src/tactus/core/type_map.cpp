#include <tactus/core/type_map.hpp>

namespace tactus {

void TypeMap::insert(TypeIndex type, Owner object) {
    if (type >= objects_.size()) objects_.resize(type + 1);
    objects_[type] = object.get();
    owners_.emplace_back(type, std::move(object));
}

void TypeMap::erase(TypeIndex type) {
    if (type < objects_.size()) objects_[type] = nullptr;
    std::erase_if(owners_, [&](const auto& owner) { return owner.first == type; });
}

void TypeMap::clear() {
    while (!owners_.empty()) {
        const auto [type, dying] = std::move(owners_.back());
        owners_.pop_back();
        objects_[type] = nullptr;
    }
}

}  // namespace tactus
