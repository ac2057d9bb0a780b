#include <algorithm>
#include <ranges>

#include <tactus/scene_files/reading/plan.hpp>

namespace tactus::scene_file {

namespace {

void check_change(Json change) {
    if (change.null()) return;
    change.require(Json::Kind::object, "an override that is not null");
    for (const std::string_view key : {"id", "instance", "overrides", "spawned"}) {
        if (const Json found = change.find(key)) found.refuse(text("an override cannot have \"{}\"", key));
    }
}

[[noreturn]] void refuse_twin(const SceneSource& scene, Json id) {
    const auto twin = std::ranges::find(scene.entities, id.as_id(),
                                        [](const SceneSource::Listed& other) { return other.id.as_id(); });
    id.refuse(text("the id {} is at {} too", id.summary(), twin->id.place()));
}

}  // namespace

Plan::Plan(const SceneSource& scene, const SceneSources& instances, const SceneSource* level)
    : instances_(instances), captured_(scene.kind == SceneSource::Kind::captured), spelled_out_(scene.spelled_out) {
    const bool game = scene.kind == SceneSource::Kind::game;
    const std::size_t listed = scene.entities.size() + (level ? level->entities.size() : 0);
    entities.reserve(listed);
    ids_.reserve(listed);
    if (const SceneSource* lowest = game ? level : &scene) expand(*lowest, prefixes_.front(), nobody);
    if (game) {
        add_changes(scene);
        add_saved_entities(scene);
    }
    for (Planned& entity : entities) find_parent(entity);
    put_in_order();
}

void Plan::expand(const SceneSource& scene, const std::string& prefix, std::uint32_t host) {
    if (host != nobody && !scene.root) entities[host].needs_transform = true;
    for (const SceneSource::Listed& listed : scene.entities) {
        const bool merged = host != nobody && &listed == scene.root;
        const std::uint32_t index = merged ? host : static_cast<std::uint32_t>(entities.size());
        const auto [known, added] = ids_.emplace(std::string(prefix).append(listed.id.as_id()), index);
        if (!added) refuse_twin(scene, listed.id);
        if (!merged) entities.push_back({.id = known->first, .parent = host});
        if (listed.instance && !merged) entities[index].instance = listed.instance.text();
        if (listed.instance && !scene.spelled_out)
            expand(*instances_.find(listed.instance.text())->second, prefixes_.emplace_back(known->first + '/'), index);
        add_layer(index, listed.json, prefix);
        add_overrides(index, listed, prefix);
    }
}

void Plan::add_layer(std::uint32_t index, Json json, const std::string& prefix) {
    Planned& entity = entities[index];
    const auto layer = static_cast<std::uint32_t>(layers_.size());
    (entity.last_layer == nobody ? entity.first_layer : layers_[entity.last_layer].next) = layer;
    entity.last_layer = layer;
    layers_.push_back({json, &prefix});
}

void Plan::add_overrides(std::uint32_t host, const SceneSource::Listed& listed, const std::string& prefix) {
    const Json overrides = listed.json.find("overrides");
    if (!overrides) return;
    if (!listed.instance) overrides.refuse("only an entity with \"instance\" can have \"overrides\"");
    overrides.require(Json::Kind::object, "\"overrides\"").each_member([&](Json id, Json change) {
        check_change(change);
        const auto target =
            spelled_out_ ? ids_.end() : ids_.find(text("{}{}/{}", prefix, listed.id.as_id(), id.as_id()));
        if (target == ids_.end()) {
            if (!captured_ && lost.size() < most_notes) lost.push_back(id);
            if (prefix.empty()) entities[host].kept.set(stale_overrides, id.as_id(), one_line(change));
        } else if (target->second == host && (change.null() || change.find("parent"))) {
            id.refuse("this is the instance's root, which is removed or given a parent as the instance itself");
        } else if (change.null()) {
            entities[target->second].removed = true;
        } else {
            add_layer(target->second, change, prefix);
        }
    });
}

Plan::Layer Plan::layer_for(const SceneSource& file) const {
    return {file.document.root(), &prefixes_[file.kind == SceneSource::Kind::game ? 1 : 0]};
}

void Plan::add_changes(const SceneSource& game) {
    const Json changes = game.document.root().find("changes");
    if (!changes) return;
    changes.require(Json::Kind::object, "\"changes\"").each_member([&](Json id, Json change) {
        check_change(change);
        const auto target = ids_.find(id.as_id());
        if (target == ids_.end()) {
            stale_changes.emplace_back(id, change);
        } else if (change.null()) {
            entities[target->second].removed = true;
        } else {
            add_layer(target->second, change, prefixes_[1]);
        }
    });
}

void Plan::add_saved_entities(const SceneSource& game) {
    const std::size_t first = entities.size();
    for (const SceneSource::Listed& listed : game.entities) {
        const auto index = static_cast<std::uint32_t>(entities.size());
        if (!ids_.emplace(std::string(saved_prefix).append(listed.id.as_id()), index).second)
            refuse_twin(game, listed.id);
        entities.push_back({std::string(listed.id.as_id()), listed.instance ? listed.instance.text() : ""});
        add_layer(index, listed.json, prefixes_[1]);
    }
    std::uint64_t number = 0;
    for (Planned& entity : std::span(entities).subspan(first)) {
        for (bool taken = ids_.contains(entity.id); taken;) {
            entity.id = text("s{}", ++number);
            taken = ids_.contains(entity.id) || ids_.contains(text("{}{}", saved_prefix, entity.id));
        }
    }
}

std::uint32_t Plan::find(const Layer& layer, Json id) const {
    const auto found =
        layer.prefix->empty() ? ids_.find(id.as_id()) : ids_.find(std::string(*layer.prefix).append(id.as_id()));
    if (found != ids_.end()) return found->second;
    if (layer.saved()) {
        const auto in_level = ids_.find(id.as_id());
        return in_level == ids_.end() ? nobody : in_level->second;
    }
    if (captured_) return nobody;
    // The file of an instance may have changed since this one was saved.
    const std::string_view outermost = id.as_id().substr(0, id.as_id().find('/'));
    if (!ids_.contains(std::string(*layer.prefix).append(outermost)))
        id.refuse(text("no entity has the id {}", id.summary()));
    if (lost.size() < most_notes) lost.push_back(id);
    return nobody;
}

void Plan::find_parent(Planned& entity) {
    // What had a Transform for its place in one layer keeps it, whatever a later one does to its relatives.
    const auto keep_transforms = [&] {
        if (entity.parent != nobody) entity.needs_transform = entities[entity.parent].needs_transform = true;
    };
    keep_transforms();
    each_layer(entity, [&](const Layer& layer) {
        const Json parent = layer.json.find("parent");
        if (!parent || (parent.null() && layer.json.find("id"))) return;
        if (!parent.null() && !parent.is(Json::Kind::number))
            parent.require(Json::Kind::string, "a parent's id that is no number");
        const std::uint32_t found = parent.null() ? nobody : find(layer, parent);
        const bool own_layer = layer.saved() || (captured_ && layer.prefix->empty());
        entity.saved_parent = layer.saved();
        entity.needs_transform = entity.needs_transform || layer.saved();
        // A part of an instance that was moved out of the captured tree counts as removed, and may still be a parent.
        const bool left_behind = own_layer && found != nobody && entities[found].removed;
        if (parent.null() || (found != nobody && !left_behind)) {
            entity.parent = found;
            entity.outside_parent = {};
        } else if (own_layer) {
            entity.parent = nobody;
            entity.outside_parent = parent;
        }
        keep_transforms();
    });
}

void Plan::break_cycle(std::uint32_t member) {
    // Play may have put one entity under another, and a patch that one under the first.
    std::uint32_t up = member;
    while (!entities[up].saved_parent && entities[up].parent != member) up = entities[up].parent;
    if (entities[up].saved_parent) {
        entities[up].parent = nobody;
        return;
    }
    Json place = layers_[entities[member].last_layer].json;
    each_layer(entities[member], [&](const Layer& layer) {
        if (const Json parent = layer.json.find("parent")) place = parent;
    });
    place.refuse(text("entity {} would be its own ancestor", entities[member].id));
}

void Plan::put_in_order() {
    enum class Mark : std::uint8_t { unseen, climbed, placed };
    std::vector<Mark> marks(entities.size());
    // A stack, since the hierarchy may be a hundred thousand deep.
    std::vector<std::uint32_t> line;
    for (std::uint32_t first = 0; first < entities.size(); ++first) {
        for (std::uint32_t up = first; up != nobody && marks[up] != Mark::placed;) {
            if (marks[up] == Mark::climbed) {
                break_cycle(up);
                for (const std::uint32_t climbed : std::exchange(line, {})) marks[climbed] = Mark::unseen;
                up = first;
            }
            marks[up] = Mark::climbed;
            line.push_back(up);
            up = entities[up].parent;
        }
        for (const std::uint32_t index : std::views::reverse(line)) {
            Planned& entity = entities[index];
            marks[index] = Mark::placed;
            if (entity.parent != nobody && entities[entity.parent].removed) {
                entity.removed = entity.removed || !entity.saved_parent;
                if (!entity.removed) entity.parent = nobody;
            }
            if (entity.removed) continue;
            order.push_back(index);
            if (entity.parent != nobody) entities[entity.parent].needs_transform = true;
        }
        line.clear();
    }
}

}  // namespace tactus::scene_file
