#include <algorithm>
#include <ranges>

#include <tactus/scene/detail/plan.hpp>

namespace tactus::scene_file {

Plan::Plan(const SceneSource& scene, const SceneSources& instances)
    : instances_(instances), captured_(scene.captured), spelled_out_(scene.spelled_out) {
    entities.reserve(scene.entities.size());
    ids_.reserve(scene.entities.size());
    expand(scene, prefixes_.front(), nobody);
    for (Planned& entity : entities) find_parent(entity);
    put_in_order();
}

void Plan::expand(const SceneSource& scene, const std::string& prefix, std::uint32_t host) {
    if (host != nobody && !scene.root) entities[host].needs_transform = true;
    for (const SceneSource::Listed& listed : scene.entities) {
        const bool merged = host != nobody && &listed == scene.root;
        const std::uint32_t index = merged ? host : static_cast<std::uint32_t>(entities.size());
        const auto [known, added] = ids_.emplace(std::string(prefix).append(listed.id.as_id()), index);
        if (!added) {
            const auto twin = std::ranges::find(scene.entities, listed.id.as_id(),
                                                [](const SceneSource::Listed& other) { return other.id.as_id(); });
            listed.id.refuse(text("the id {} is at {} too", listed.id.summary(), twin->id.place()));
        }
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
        if (!change.null()) {
            change.require(Json::Kind::object, "an override that is not null");
            for (const std::string_view key : {"id", "instance", "overrides", "spawned"}) {
                if (const Json found = change.find(key)) found.refuse(text("an override cannot have \"{}\"", key));
            }
        }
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

std::uint32_t Plan::find(const Layer& layer, Json id) const {
    const auto found =
        layer.prefix->empty() ? ids_.find(id.as_id()) : ids_.find(std::string(*layer.prefix).append(id.as_id()));
    if (found != ids_.end()) return found->second;
    if (captured_) return nobody;
    // The file of an instance may have changed since this one was saved.
    const std::string_view outermost = id.as_id().substr(0, id.as_id().find('/'));
    if (!ids_.contains(std::string(*layer.prefix).append(outermost)))
        id.refuse(text("no entity has the id {}", id.summary()));
    if (lost.size() < most_notes) lost.push_back(id);
    return nobody;
}

void Plan::find_parent(Planned& entity) {
    each_layer(entity, [&](const Layer& layer) {
        const Json parent = layer.json.find("parent");
        if (!parent || (parent.null() && layer.json.find("id"))) return;
        if (!parent.null() && !parent.is(Json::Kind::number))
            parent.require(Json::Kind::string, "a parent's id that is no number");
        const std::uint32_t found = parent.null() ? nobody : find(layer, parent);
        const bool own_layer = captured_ && layer.prefix->empty();
        // A part of an instance that was moved out of the captured tree counts as removed, and may still be a parent.
        const bool left_behind = own_layer && found != nobody && entities[found].removed;
        if (parent.null() || (found != nobody && !left_behind)) {
            entity.parent = found;
            entity.outside_parent = {};
        } else if (own_layer) {
            entity.parent = nobody;
            entity.outside_parent = parent;
        }
    });
}

void Plan::put_in_order() {
    enum class Mark : std::uint8_t { unseen, climbed, placed };
    std::vector<Mark> marks(entities.size());
    // A stack, since the hierarchy may be a hundred thousand deep.
    std::vector<std::uint32_t> line;
    for (std::uint32_t first = 0; first < entities.size(); ++first) {
        for (std::uint32_t up = first; up != nobody && marks[up] != Mark::placed; up = entities[up].parent) {
            if (marks[up] == Mark::climbed) {
                Json place = layers_[entities[up].last_layer].json;
                each_layer(entities[up], [&](const Layer& layer) {
                    if (const Json parent = layer.json.find("parent")) place = parent;
                });
                place.refuse(text("entity {} would be its own ancestor", entities[up].id));
            }
            marks[up] = Mark::climbed;
            line.push_back(up);
        }
        for (const std::uint32_t index : std::views::reverse(line)) {
            Planned& entity = entities[index];
            marks[index] = Mark::placed;
            entity.removed = entity.removed || (entity.parent != nobody && entities[entity.parent].removed);
            if (entity.removed) continue;
            order.push_back(index);
            if (entity.parent != nobody) entities[entity.parent].needs_transform = true;
        }
        line.clear();
    }
}

}  // namespace tactus::scene_file
