// Ids, and components as text.
#include <algorithm>

#include <tactus/scene_files/detail/library.hpp>
#include <tactus/scene_files/scenes.hpp>
#include <tactus/scene_files/values/merge.hpp>

namespace tactus {

using namespace scene_file;

Entity Scenes::find(std::string_view id) const {
    const Entity entity = library_->latest_handle(id);
    return library_->member(entity) ? entity : Entity{};
}

std::string_view Scenes::id_of(Entity entity) const {
    const Roster::Member* member = library_->member(entity);
    return member ? member->id : std::string_view();
}

std::string_view Scenes::instance_of(Entity entity) const {
    const Roster::Member* member = library_->member(entity);
    return member ? member->instance : std::string_view();
}

std::vector<Entity> Scenes::entities() const {
    std::vector<Entity> alive;
    for (const Roster::Member& member : library_->roster().members) {
        if (!member.spawned && library_->world.alive(member.entity)) alive.push_back(member.entity);
    }
    return alive;
}

void Scenes::adopt(Entity entity) {
    if (!entity) misuse("the scene cannot adopt the null entity");
    Roster& roster = library_->change_roster();
    if (roster.find(entity)) {
        roster.at(entity).spawned = false;
    } else {
        roster.put({.id = roster.free_id(roster.next_id), .entity = entity});
    }
}

void Scenes::mark_ids_saved() {
    std::atomic<std::uint64_t>& in_file = *library_->roster().next_id_in_file;
    for (const Entity entity : entities()) in_file = std::max(in_file.load(), id_number(id_of(entity)) + 1);
}

Result<Entity> Scenes::add_instance(std::string_view path) {
    return attempt([&] {
        std::uint64_t next = library_->roster().next_id;
        const std::shared_ptr<Stage> stage = library_->stage_instance(
            library_->roster().free_id(next), library_->finder().canonical_path(path), this->path());
        stage->check(library_->world);
        return library_->spawn(stage, true).front();
    });
}

std::string Scenes::component_text(Entity entity, std::string_view name) const {
    const Roster::Member* member = library_->member(entity);
    const Kept nothing;
    const Kept& kept = member ? member->kept : nothing;
    const Catalogue::Entry* entry = library_->catalogue()->find(name);
    if (!entry) return std::string(kept.get({}, name));
    std::string json;
    const void* value = library_->world.find_component(entity, *entry->type);
    if (!value) return json;
    const auto id_of = [&](Entity other) {
        const Roster::Member* found = library_->roster().find(other);
        return found ? found->id : std::string_view();
    };
    Encoder encoder(id_of, {});
    encoder.strict = false;
    const Result<> written = attempt([&] { encoder.write(json, *entry->description, value, {}, kept, kept); });
    if (!written) misuse("{} cannot be written: {}", name, written.error().message);
    return json;
}

Result<> Scenes::set_component(Entity entity, std::string_view name, std::string_view json) {
    World& world = library_->world;
    if (!world.alive(entity)) return fail("{} is not alive", to_string(entity));
    const std::shared_ptr<const Catalogue> catalogue = library_->catalogue();
    const Catalogue::Entry* entry = catalogue->find(name);
    if (!entry && (!library_->member(entity) || is_keyword(name) || name == "Simulated"))
        return fail("there is no component {}", name);
    if (entry && !entry->fault.empty()) return fail("{} cannot be set: {}", name, entry->fault);
    return attempt([&] {
        const std::optional<Document> document =
            json.empty() ? std::optional<Document>()
                         : std::optional<Document>(std::in_place, std::string(json), std::string(name));
        if (!entry) {
            Kept& kept = library_->change_roster().at(entity).kept;
            return document ? kept.set({}, name, one_line(document->root())) : kept.erase({}, name);
        }
        Kept unknown;
        try {
            if (document) {
                Values values;
                std::uint32_t gone = 0;
                void* value = values.make(*entry->type);
                Decoder(*catalogue).read(*entry->description, value, document->root(), unknown, [&, this](Json id) {
                    const Entity other =
                        id.as_id() == gone_id ? gone_entity(gone++) : library_->latest_handle(id.as_id());
                    if (!other) id.refuse(tactus::text("no entity has the id {}", id.summary()));
                    return other;
                });
                world.add_component(entity, *entry->type, value);
            } else {
                world.remove_component(entity, *entry->type);
            }
        } catch (const Misuse& refused) {
            throw Refusal{refused.what()};
        }
        const Roster::Member* member = library_->member(entity);
        const std::string where = tactus::text("{}/", entry->name());
        if (!member || (unknown.empty() && !member->kept.any(where))) return;
        Kept& kept = library_->change_roster().at(entity).kept;
        kept.clear(where);
        kept.merge(std::move(unknown));
    });
}

Result<> Scenes::change_component(Entity entity, std::string_view name, std::string_view before, std::string_view after,
                                  Grain grain) {
    const std::string present = component_text(entity, name);
    const std::shared_ptr<const Catalogue> catalogue = library_->catalogue();
    const Catalogue::Entry* entry = catalogue->find(name);
    if (present == before || before.empty() || after.empty() || !entry || !entry->fault.empty())
        return set_component(entity, name, after);
    if (present.empty()) return fail("{} has no {}", to_string(entity), name);
    return attempt([&] {
        Values values;
        const auto read = [&](std::string_view json) {
            const Document document{std::string(json), std::string(name)};
            Kept unknown;
            std::uint32_t gone = 0;
            void* value = values.make(*entry->type);
            Decoder(*catalogue).read(*entry->description, value, document.root(), unknown, [&, this](Json id) {
                const Entity other = library_->latest_handle(id.as_id());
                return other ? other : gone_entity(gone++);
            });
            return value;
        };
        try {
            const Description& type = *entry->description;
            void* value = read(present);
            merge_change(type, value, read(before), read(after), grain == Grain::axis);
            if (const std::string_view fault = type.fault ? type.fault(value) : ""; !fault.empty())
                throw Refusal{tactus::text("{}: {}", name, fault)};
            library_->world.add_component(entity, *entry->type, value);
        } catch (const Misuse& refused) {
            throw Refusal{refused.what()};
        }
    });
}

std::vector<std::string> Scenes::unknown_components(Entity entity) const {
    std::vector<std::string> names;
    if (const Roster::Member* member = library_->member(entity)) {
        member->kept.each({}, [&](std::string_view name, std::string_view json) {
            if (json != "null") names.emplace_back(name);
        });
    }
    return names;
}

}  // namespace tactus
