#include <algorithm>
#include <utility>

#include <tactus/ecs/access.hpp>

namespace tactus {

void Access::add(Use use) {
    const auto known = std::ranges::find(uses_, use.type, &Use::type);
    if (known == uses_.end()) return uses_.push_back(use);
    known->writes = known->writes || use.writes;
}

void Access::include(const Access& other) {
    exclusive = exclusive || other.exclusive;
    reads_everything = reads_everything || other.reads_everything;
    for (const Use& use : other.uses_) add(use);
}

bool Access::allows(TypeIndex type, bool writing) const {
    if (exclusive || (reads_everything && !writing)) return true;
    const auto use = std::ranges::find(uses_, type, &Use::type);
    return use != uses_.end() && (use->writes || !writing);
}

std::optional<std::string_view> Access::conflict_with(const Access& other) const {
    if (exclusive || other.exclusive) return "the whole world";
    for (const auto& [writer, user] : {std::pair{this, &other}, {&other, this}}) {
        for (const Use& use : writer->uses_) {
            if (use.writes && user->allows(use.type, false)) return use.name;
        }
    }
    return std::nullopt;
}

}  // namespace tactus
