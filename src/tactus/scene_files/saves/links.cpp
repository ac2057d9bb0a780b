#include <algorithm>
#include <optional>

#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/saves/links.hpp>
#include <tactus/scene_files/scenes.hpp>

namespace tactus::scene_file {
namespace {

using LinkVisitor = FunctionRef<void(const std::string& path, Entity& reference)>;

/// As `each_reference`, with the way to each. Only if `writing` may `visit` change one.
void walk_links(const Description& type, void* object, const std::string& path, bool writing, LinkVisitor visit) {
    using enum Description::Kind;
    if (type.kind == entity) return visit(path, *static_cast<Entity*>(object));
    if (type.kind == converted)
        return type.convert(object, writing,
                            [&](void* plain) { walk_links(type.element(), plain, path, writing, visit); });
    for (const Field& field : type.fields)
        walk_links(field.type(), field.in(object), text("{}.{}", path, field.name), writing, visit);
    if (!type.elements) return;
    const detail::HeldValues held(type, object);
    for (std::size_t i = 0; i < held.count; ++i)
        walk_links(*held.type, held[i], type.kind == variant ? path : text("{}[{}]", path, i), writing, visit);
}

constexpr std::string_view parent_path = "Parent.entity";

bool try_to_attach(World& world, Entity child, Entity parent) try {
    if (!world.alive(parent)) return false;
    world.add(child, Parent{parent});
    return true;
} catch (const Misuse&) {
    // A patch has made it an entity that cannot be this one's parent.
    return false;
}

/// Gives each list or optional of entities the saved ones that it had, after those of its own that are still alive.
bool refill_containers(const World& world, const Description& type, void* object, const std::string& path,
                       const std::map<std::string, Entity>& links) {
    using enum Description::Kind;
    bool changed = false;
    if (type.kind == converted) {
        type.convert(object, true,
                     [&](void* plain) { changed = refill_containers(world, type.element(), plain, path, links); });
    }
    for (const Field& field : type.fields)
        changed =
            refill_containers(world, field.type(), field.in(object), text("{}.{}", path, field.name), links) || changed;
    if (!type.resize || type.kind == variant || type.element().kind != entity) return changed;
    // By length first, so that the tenth comes after the second.
    std::map<std::pair<std::size_t, std::string_view>, Entity> saved;
    for (auto link = links.lower_bound(path + '['); link != links.end() && link->first.starts_with(path + '['); ++link)
        saved[{link->first.size(), link->first}] = link->second;
    if (saved.empty()) return changed;
    const auto [first, count] = type.elements(object);
    std::vector<Entity> all(static_cast<Entity*>(first), static_cast<Entity*>(first) + count);
    std::erase_if(all, [&](Entity one) { return !world.alive(one); });
    for (const auto& [place, target] : saved) all.push_back(target);
    if (type.kind == optional) all.resize(1);
    type.resize(object, all.size());
    std::ranges::copy(all, static_cast<Entity*>(type.elements(object).first));
    return true;
}

void each_referring_component(const WriteSource& source, Entity holder,
                              FunctionRef<void(const Catalogue::Entry&, void* value)> visit) {
    source.entities->each_component(holder, [&](const ComponentType& type, const void* value) {
        const Catalogue::Entry* entry = source.catalogue->find(type);
        if (entry && entry->holds_entities) visit(*entry, const_cast<void*>(value));
    });
}

}  // namespace

void each_link(const WriteSource& source, Entity holder, FunctionRef<void(const std::string&, Entity)> visit) {
    each_referring_component(source, holder, [&](const Catalogue::Entry& entry, void* value) {
        walk_links(*entry.description, value, std::string(entry.name()), false, visit);
    });
}

std::vector<Entity> surviving_entities(const WriteSource& source) {
    const EntitySource& entities = *source.entities;
    const std::vector<Entity> spawned = source.spawned_by_code();
    const auto is_saved = [&](Entity entity) {
        return source.member(entity) || std::ranges::binary_search(spawned, entity);
    };
    // Whether it goes with the scene, as do its descendants up to the first that is saved.
    std::unordered_map<Entity, bool> tied;
    std::vector<Entity> line, found;
    entities.each_entity([&](Entity entity) {
        if (is_saved(entity)) return;
        bool goes = false;
        line.clear();
        for (Entity up = entity; up && !goes && !is_saved(up);) {
            if (const auto known = tied.find(up); known != tied.end()) {
                goes = known->second;
                break;
            }
            line.push_back(up);
            goes = entities.find<UntilNextScene>(up) != nullptr;
            const Parent* parent = entities.find<Parent>(up);
            up = parent ? parent->entity : Entity{};
        }
        for (const Entity below : line) tied[below] = goes;
        if (!goes) found.push_back(entity);
    });
    std::ranges::sort(found);
    return found;
}

Relinker::Relinker(World& world, const WriteSource& before) : world_(world), survivors_(surviving_entities(before)) {
    const auto is_replaced = [&](Entity entity) {
        return world.alive(entity) && !std::ranges::binary_search(survivors_, entity);
    };
    std::optional<Census> census;
    for (const Entity holder : survivors_) {
        each_link(before, holder, [&](const std::string&, Entity target) {
            if (!is_replaced(target) || replaced_.contains(target)) return;
            if (const Roster::Member* member = before.member(target)) {
                replaced_[target] = {member->id};
                return;
            }
            if (!census) census.emplace(*before.entities, before.spawned_by_code());
            if (census->has(target)) replaced_[target] = {"", census->likeness_of(target)};
        });
        if (const auto* parent = world.find<const Parent>(holder); parent && is_replaced(parent->entity))
            detached_.push_back({holder, parent->entity, world_transform(world, holder)});
    }
    for (const Detached& one : detached_) world.remove<Parent>(one.child);
}

void Relinker::finish(const WriteSource& after, bool same_scene, std::span<const Known> known,
                      std::span<const Entity> loaded) {
    std::unordered_map<Entity, const Known*> by_holder;
    for (const Known& one : known) by_holder[one.match.entity] = &one;
    std::optional<Census> census;
    const auto successor_of = [&](Entity old) -> Entity {
        const auto found = replaced_.find(old);
        if (found == replaced_.end()) return {};
        if (!found->second.id.empty()) {
            const Roster::Member* member = same_scene ? after.roster->find(found->second.id) : nullptr;
            return member && world_.alive(member->entity) ? member->entity : Entity{};
        }
        if (!census) census.emplace(*after.entities, std::vector(loaded.begin(), loaded.end()));
        return census->only_one_like(found->second.likeness);
    };
    // What the file says of this very entity comes first, then what has taken the old target's place.
    const auto target_for = [&](Entity holder, const std::string& path, Entity old) -> Entity {
        Entity saved;
        const auto found = by_holder.find(holder);
        if (found != by_holder.end()) {
            const auto link = found->second->saved->links.find(path);
            if (link != found->second->saved->links.end() && world_.alive(link->second)) saved = link->second;
        }
        if (saved && found->second->match.sure) return saved;
        const Entity successor = successor_of(old);
        return successor ? successor : saved;
    };

    for (const Entity holder : survivors_) {
        each_referring_component(after, holder, [&](const Catalogue::Entry& entry, void* value) {
            if (entry.type == &component_type<Parent>()) return;
            const auto found = by_holder.find(holder);
            bool changed = found != by_holder.end() && found->second->match.sure &&
                           refill_containers(world_, *entry.description, value, std::string(entry.name()),
                                             found->second->saved->links);
            walk_links(*entry.description, value, std::string(entry.name()), true,
                       [&](const std::string& path, Entity& reference) {
                           const Entity target =
                               world_.alive(reference) ? Entity{} : target_for(holder, path, reference);
                           if (target) reference = target;
                           changed = changed || target;
                       });
            if (changed && !entry.type->read_only) world_.modify_component(holder, *entry.type);
        });
    }
    for (const Known& one : known) {
        const Entity child = one.match.entity;
        const auto link = one.saved->links.find(std::string(parent_path));
        const bool was_detached = std::ranges::binary_search(detached_, child, {}, &Detached::child);
        if (!one.match.sure || was_detached || link == one.saved->links.end() || !world_.has<Transform>(child))
            continue;
        if (!world_.has<Parent>(child) && try_to_attach(world_, child, link->second))
            teleport(world_, child, one.saved->on_parent);
    }
    reattach(after, [&](const Detached& one) { return target_for(one.child, std::string(parent_path), one.parent); });
}

void Relinker::reattach(const WriteSource& after, FunctionRef<Entity(const Detached&)> parent_for) {
    std::erase_if(detached_, [&](const Detached& one) { return !world_.alive(one.child); });
    if (detached_.empty()) return;
    // Hooks may have given the loaded parents such children anew.
    const std::vector<Entity> all = surviving_entities(after);
    const Census census(*after.entities, all);
    std::multiset<std::tuple<Entity, std::string, std::vector<std::string>>> remade;
    const auto under = [&](Entity parent, Entity child) {
        Likeness likeness = census.likeness_of(child);
        return std::tuple(parent, std::move(likeness.name), std::move(likeness.components));
    };
    for (const Entity entity : all) {
        const auto* parent = world_.find<const Parent>(entity);
        if (parent && !std::ranges::binary_search(survivors_, entity)) remade.insert(under(parent->entity, entity));
    }
    for (const Detached& one : detached_) {
        if (!world_.alive(one.child)) continue;
        const Entity parent = parent_for(one);
        const auto twin = census.has(one.child) ? remade.find(under(parent, one.child)) : remade.end();
        if (twin != remade.end()) {
            remade.erase(twin);
            world_.despawn(one.child);
        } else if (!try_to_attach(world_, one.child, parent)) {
            teleport(world_, one.child, Transform::from_affine(one.in_world));
        }
    }
}

}  // namespace tactus::scene_file
