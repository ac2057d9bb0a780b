// The names that the writer and the reader share.
#include <algorithm>

#include <tactus/scene/unsaved.hpp>
#include <tactus/simulation/detail/schema.hpp>
#include <tactus/simulation/detail/state_file.hpp>

namespace tactus::detail {

KnownComponents::KnownComponents() : types_(enrolled_components()) {
    const auto include = [this](const ComponentType& type) {
        if (!std::ranges::contains(types_, &type)) types_.push_back(&type);
    };
    include(component_type<Simulated>());
    include(component_type<Unsaved>());
    for (std::size_t checked = 0; checked < types_.size();) {
        const ComponentType& type = *types_[checked++];
        for (const auto needs : {type.needs, type.needs_when_simulated}) {
            for (const ComponentType::Getter need : needs) include(need());
        }
    }
}

std::string KnownComponents::schema_for(const ComponentType& type) {
    if (type.switchable) return schema_of(describe<bool>());
    return type.size != 0 && type.description && type.in_rollbacks ? schema_of(type.description()) : "";
}

const ComponentType* KnownComponents::find(std::string_view name) const {
    const auto has_name = [name](const ComponentType* type) { return type->stored_name() == name; };
    const auto found = std::ranges::find_if(types_, has_name);
    const bool alone = found != types_.end() && std::none_of(found + 1, types_.end(), has_name);
    return alone && ((*found)->size == 0 || (*found)->construct) ? *found : nullptr;
}

std::string resource_label(const Checkpointer::Resource& resource) {
    return text("the resource {}", resource.description ? resource.description->name : resource.name);
}

std::string events_label(const EventStream& stream, EventStream::ReaderName reader) {
    return text("the {} events that reader {} of '{}'{}", stream.name(), reader.number, reader.system, unread_suffix);
}

}  // namespace tactus::detail
