#include <algorithm>

#include <tactus/scene/detail/catalogue.hpp>

namespace tactus::scene_file {
namespace {

bool holds_entities(const Description& type, std::vector<const Description*>& seen) {
    if (type.kind == Description::Kind::entity) return true;
    if (std::ranges::contains(seen, &type)) return false;
    seen.push_back(&type);
    const auto holds = [&](Description::Getter part) { return part && holds_entities(part(), seen); };
    return holds(type.element) || std::ranges::any_of(type.fields, holds, &Field::type) ||
           std::ranges::any_of(type.alternatives, holds);
}

}  // namespace

Catalogue::Catalogue(Declarations declared) : declared_(std::move(declared)) {
    for (const ComponentType* type : enrolled_components()) {
        Entry entry{type, &type->description()};
        std::vector<const Description*> seen;
        entry.holds_entities = holds_entities(*entry.description, seen);
        if (type->size != 0 && !type->construct) entry.fault = "it has no default constructor";
        if (is_keyword(entry.name())) entry.fault = "its name is a word of the format";
        if (!entries_.empty() && entries_.back().name() == entry.name())
            entries_.back().fault = entry.fault = "two types of this program are reflected under that name";
        entries_.push_back(std::move(entry));
    }
    for (const Entry& entry : entries_) {
        by_index_.resize(std::max<std::size_t>(by_index_.size(), entry.type->index + 1));
        by_index_[entry.type->index] = &entry;
    }
    for (Entry& entry : entries_) follow_needs(entry);
    std::ranges::sort(declared_.resources, {}, [](const auto& resource) { return resource.type->description().name; });
}

void Catalogue::follow_needs(Entry& entry) const {
    std::vector<const ComponentType*> all{entry.type};
    for (std::size_t i = 0; i < all.size(); ++i) {
        entry.simulated = entry.simulated || all[i]->simulated;
        if (const Entry* needed = find(*all[i]); needed && i != 0) entry.needs.push_back(needed);
        for (const auto need : all[i]->needs) {
            if (!std::ranges::contains(all, &need())) all.push_back(&need());
        }
    }
}

const Catalogue::Entry* Catalogue::find(std::string_view name) const {
    const auto entry = std::ranges::lower_bound(entries_, name, {}, &Entry::name);
    if (entry != entries_.end() && entry->name() == name) return &*entry;
    const auto renamed = declared_.old_names.find(name);
    return renamed == declared_.old_names.end() ? nullptr : find(*renamed->second);
}

const Declarations::Resource* Catalogue::resource(std::string_view name) const {
    const auto renamed = declared_.old_names.find(name);
    for (const Declarations::Resource& resource : declared_.resources) {
        if (resource.type->description().name == name) return &resource;
        if (renamed != declared_.old_names.end() && renamed->second == resource.type) return &resource;
    }
    return nullptr;
}

const Declarations::LostField* Catalogue::lost_field(const Description& owner, std::string_view name) const {
    for (const Declarations::LostField& field : declared_.lost_fields) {
        if (field.owner == &owner && field.name == name) return &field;
    }
    return nullptr;
}

bool is_keyword(std::string_view key) {
    return key == "id" || key == "name" || key == "parent" || key == "simulated" || key == "spawned" ||
           key == "instance" || key == "overrides";
}

void each_reference(const Description& type, void* object, FunctionRef<void(Entity&)> visit) {
    using enum Description::Kind;
    if (type.kind == entity) return visit(*static_cast<Entity*>(object));
    if (type.kind == converted)
        return type.convert(object, true, [&](void* plain) { each_reference(type.element(), plain, visit); });
    for (const Field& field : type.fields) each_reference(field.type(), field.in(object), visit);
    if (!type.elements) return;
    const auto [first, count] = type.elements(object);
    if (type.kind == variant) return each_reference(type.alternatives[count](), first, visit);
    const Description& element = type.element();
    for (std::size_t i = 0; i < count; ++i)
        each_reference(element, static_cast<std::byte*>(first) + i * element.size, visit);
}

}  // namespace tactus::scene_file
