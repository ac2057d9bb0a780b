// What a game declares about its files.
#include <algorithm>
#include <ranges>

#include <tactus/scene_files/detail/library.hpp>
#include <tactus/scene_files/scenes.hpp>

namespace tactus {

using namespace scene_file;

void Scenes::save_resource(const ComponentType& type, void* (*find)(World&)) {
    std::vector<Declarations::Resource>& resources = library_->declare().resources;
    for (const Declarations::Resource& other : resources) {
        if (other.type == &type) return;
        if (other.type->description().name == type.description().name)
            misuse("two saved resources are reflected as {}", type.description().name);
    }
    resources.push_back({&type, find});
}

void Scenes::rename_component(const ComponentType& type, std::string_view old_name) {
    library_->declare().old_names[std::string(old_name)] = &type;
}

void Scenes::rename_field(const Description& type, std::string_view old_name, std::string_view new_name) {
    const Description& record = type.kind == Description::Kind::converted ? type.element() : type;
    if (!std::ranges::contains(record.fields, new_name, &Field::name))
        misuse("{} has no field '{}' for '{}' to be renamed to", type.name, new_name, old_name);
    library_->declare().lost_fields.push_back({&record, std::string(old_name), std::string(new_name)});
}

void Scenes::migrate_field(const Description& type, std::string_view old_name, const Description& old,
                           Migrate migrate) {
    if (type.kind == Description::Kind::converted)
        misuse("the fields of {} are migrated on its plain struct", type.name);
    if (std::ranges::contains(type.fields, old_name, &Field::name))
        misuse("{} still has the field '{}': give the new one another name, to migrate the old", type.name, old_name);
    library_->declare().lost_fields.push_back({&type, std::string(old_name), {}, &old, std::move(migrate)});
}

void Scenes::save_state(const ComponentType& type, StateTransfer take, StateTransfer put) {
    std::vector<Declarations::State>& states = library_->declare().states;
    const std::string_view name = type.description().name;
    const auto twin = std::ranges::find(states, name, [](const auto& state) { return state.type->description().name; });
    if (twin != states.end() && twin->type != &type) misuse("two kinds of saved state are reflected as {}", name);
    (twin == states.end() ? states.emplace_back() : *twin) =
        Declarations::State{&type, std::move(take), std::move(put)};
}

void Scenes::rename_asset(std::string_view old_path, std::string_view new_path) {
    const SceneFinder finder = library_->finder();
    std::string from = finder.canonical_path(old_path), to = finder.canonical_path(new_path);
    if (from.empty() || to.empty()) misuse("a renamed asset needs both of its paths");
    const auto& moves = library_->declarations.old_paths;
    for (std::string_view next = to;; next = moves.find(next)->second) {
        if (next == from) misuse("renaming {} to {} would lead back to it", from, to);
        if (!moves.contains(next)) break;
    }
    library_->declare().old_paths[std::move(from)] = std::move(to);
}

std::optional<Scenes::FieldPlace> Scenes::find_field(std::string_view component, std::string_view path) const {
    const std::shared_ptr<const Catalogue> catalogue = library_->catalogue();
    const Catalogue::Entry* entry = catalogue->find(component);
    if (!entry) return {};
    FieldPlace place{entry->type, 0, entry->description};
    for (const auto part : std::views::split(path, '.')) {
        const std::vector<Field>& fields = place.type->fields;
        auto field = std::ranges::find(fields, std::string_view(part), &Field::name);
        const auto* lost = field == fields.end() ? catalogue->lost_field(*place.type, std::string_view(part)) : nullptr;
        if (lost) field = std::ranges::find(fields, lost->new_name, &Field::name);
        if (field == fields.end()) return {};
        place.offset += field->offset;
        place.type = &field->type();
    }
    return place;
}

}  // namespace tactus
