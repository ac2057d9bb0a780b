#include <algorithm>
#include <ranges>

#include <tactus/scene_files/values/catalogue.hpp>

namespace tactus::scene_file {
namespace {

const Description* search(const Description& type, FunctionRef<bool(const Description&)> wanted,
                          std::vector<const Description*>& seen) {
    if (wanted(type)) return &type;
    if (std::ranges::contains(seen, &type)) return nullptr;
    seen.push_back(&type);
    std::vector<Description::Getter> parts = type.alternatives;
    if (type.element) parts.push_back(type.element);
    for (const Field& field : type.fields) parts.push_back(field.type);
    for (const Description::Getter part : parts) {
        if (const Description* found = search(part(), wanted, seen)) return found;
    }
    return nullptr;
}

}  // namespace

const Description* find_within(const Description& type, FunctionRef<bool(const Description&)> wanted) {
    std::vector<const Description*> seen;
    return search(type, wanted, seen);
}

Catalogue::Catalogue(Declarations declared) : declared_(std::move(declared)) {
    for (const ComponentType* type : enrolled_components()) {
        Entry entry{type, &type->description()};
        const auto is_entity = [](const Description& part) { return part.kind == Description::Kind::entity; };
        entry.holds_entities = find_within(*entry.description, is_entity) != nullptr;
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

bool Catalogue::is_called(const ComponentType& type, std::string_view name) const {
    if (type.description().name == name) return true;
    const auto renamed = declared_.old_names.find(name);
    return renamed != declared_.old_names.end() && renamed->second == &type;
}

const Declarations::Resource* Catalogue::resource(std::string_view name) const {
    for (const Declarations::Resource& resource : declared_.resources) {
        if (is_called(*resource.type, name)) return &resource;
    }
    return nullptr;
}

const Declarations::State* Catalogue::state(std::string_view name) const {
    for (const Declarations::State& state : declared_.states) {
        if (is_called(*state.type, name)) return &state;
    }
    return nullptr;
}

std::string_view Catalogue::present_path(std::string_view path) const {
    // Declaring a rename refuses a cycle.
    const auto& moves = declared_.old_paths;
    for (auto moved = moves.find(path); moved != moves.end(); moved = moves.find(path)) path = moved->second;
    return path;
}

const Declarations::LostField* Catalogue::lost_field(const Description& owner, std::string_view name) const {
    for (const Declarations::LostField& field : std::views::reverse(declared_.lost_fields)) {
        if (field.owner == &owner && field.name == name) return &field;
    }
    return nullptr;
}

bool is_keyword(std::string_view key) {
    return key == "id" || key == "name" || key == "parent" || key == "simulated" || key == "spawned" ||
           key == "instance" || key == "overrides";
}

}  // namespace tactus::scene_file
