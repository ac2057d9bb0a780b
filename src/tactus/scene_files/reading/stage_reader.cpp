// From a Plan to the components of a Stage.
#include <algorithm>
#include <unordered_set>

#include <tactus/ecs/state_hash.hpp>
#include <tactus/scene/name.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/reading/stage.hpp>

namespace tactus::scene_file {

class Stage::Reader {
public:
    Reader(Stage& stage, FunctionRef<Entity(std::string_view)> outside)
        : stage_(stage),
          catalogue_(*stage.catalogue_),
          components_(stage.components_),
          plan_(*stage.source, stage.instances, stage.level.get()),
          outside_(outside) {}

    void run() {
        stage_.entities.reserve(plan_.entities.size());
        for (Plan::Planned& planned : plan_.entities) {
            Staged& entity =
                stage_.entities.emplace_back(planned.id, std::string(catalogue_.present_path(planned.instance)),
                                             std::string_view(), std::move(planned.kept), planned.parent);
            entity.removed = planned.removed;
            if (!entity.removed) read_entity(entity, planned);
        }
        if (stage_.level) read_resources(*stage_.level);
        read_resources(*stage_.source);
        read_extras();
        for (const auto& [id, change] : plan_.stale_changes) {
            stage_.stale_changes.set({}, id.as_id(), one_line(change));
            if (!change.null()) decoder_.note(id, id.summary(), "was changed in play, and is no longer in the scene");
        }
        for (const Json id : plan_.lost) decoder_.note(id, id.summary(), "names no entity that the instance has");
        stage_.order = std::move(plan_.order);
        stage_.notes = std::move(decoder_.notes);
        stage_.models = std::move(decoder_.models);
    }

private:
    Entity resolve(const Plan::Layer& layer, Json id) {
        if (id.as_id() == gone_id) return gone_entity(gone_++);
        const std::uint32_t index = plan_.find(layer, id);
        if (index != nobody && !plan_.entities[index].removed) return {index, staged_generation};
        const std::string_view prefix = layer.saved() ? std::string_view() : *layer.prefix;
        std::string whole = index == nobody ? std::string(prefix).append(id.as_id()) : plan_.entities[index].id;
        if (const Entity other = outside_(whole)) return other;
        if (stage_.source->kind != SceneSource::Kind::game) return gone_entity(gone_++);
        // References to one dead entity stay equal. The numbers are far above those of `gone_`.
        const Entity fresh = gone_entity((1U << 28) + static_cast<std::uint32_t>(stage_.gone.size()));
        return stage_.gone.try_emplace(std::move(whole), fresh).first->second;
    }

    auto find(const Catalogue::Entry& entry) {
        return std::ranges::find(components_.begin() + first_, components_.end(), &entry, &Component::entry);
    }

    Component& component(const Catalogue::Entry& entry, Json place) {
        if (const auto found = find(entry); found != components_.end()) return *found;
        if (!entry.fault.empty()) place.refuse(text("{} cannot be loaded: {}", entry.name(), entry.fault));
        decoder_.charge(entry.type->size, place);
        return components_.emplace_back(&entry, stage_.values_.make(*entry.type), place);
    }

    void drop(const Catalogue::Entry& entry, Staged& entity) {
        if (const auto found = find(entry); found != components_.end()) components_.erase(found);
        entity.kept.clear(text("{}/", entry.name()));
    }

    void add_needs(const Plan::Planned& planned, Json place) {
        if (planned.needs_transform) component(transform_, place);
        for (std::size_t i = first_; i < components_.size(); ++i) {
            for (const Catalogue::Entry* need : components_[i].entry->needs) component(*need, place);
        }
    }

    void read_entity(Staged& entity, const Plan::Planned& planned) {
        first_ = entity.first_component = static_cast<std::uint32_t>(components_.size());
        decoder_.own_model = {};
        Json place;
        plan_.each_layer(planned, [&](const Plan::Layer& layer) {
            // A saved game's changes are to the whole of what the level gave.
            if (place && layer.saved()) add_needs(planned, place);
            in_changes_ = place && layer.saved();
            place = layer.json;
            entity.stored = layer.saved();
            layer.json.each_member([&](Json key, Json value) {
                if (is_keyword(key.text())) {
                    read_keyword(entity, key.text(), value);
                } else {
                    read_component(entity, layer, key, value);
                }
            });
        });
        const Entity parent = planned.outside_parent ? outside_(planned.outside_parent.as_id()) : Entity{};
        if (parent || planned.parent != nobody) {
            Component& link = component(parent_, place);
            link.refers = !parent;
            static_cast<Parent*>(link.value)->entity = parent ? parent : Entity{planned.parent, staged_generation};
        }
        add_needs(planned, place);

        entity.model = decoder_.own_model;
        entity.simulated = entity.said_simulated;
        std::uint64_t combination = 0;
        for (std::size_t i = first_; i < components_.size(); ++i) {
            const Catalogue::Entry& entry = *components_[i].entry;
            entity.simulated = entity.simulated || entry.simulated;
            combination += scramble(entry.type->index);
        }
        entity.component_count = static_cast<std::uint32_t>(components_.size()) - entity.first_component;
        combinations_.insert(combination);
        if (combinations_.size() > most_combinations)
            place.refuse(text("the scene has over {} different sets of components", most_combinations));
    }

    void read_keyword(Staged& entity, std::string_view key, Json value) {
        if (key == "simulated" || key == "spawned") {
            (key == "spawned" ? entity.spawned : entity.said_simulated) =
                value.require(Json::Kind::boolean, key).text() == "true";
        } else if (key == "name" && value.null()) {
            drop(name_, entity);
        } else if (key == "name") {
            static_cast<Name*>(component(name_, value).value)->text =
                value.require(Json::Kind::string, "a name").text();
        }
    }

    void read_component(Staged& entity, const Plan::Layer& layer, Json key, Json value) {
        const bool added = layer.saved() && key.text().starts_with(added_mark);
        const std::string_view name = key.text().substr(added ? 1 : 0);
        const Catalogue::Entry* entry = catalogue_.find(name);
        if (entry == &name_ || entry == &parent_ || key.text() == "Simulated")
            key.refuse(
                text("{} is written in lower case, with a plain value: \"name\": \"Door\", \"parent\": 3, "
                     "\"simulated\": true",
                     key.summary()));
        if (!entry) return decoder_.keep(key, value, entity.kept);
        if (entry->name() != name && layer.json.find(entry->name())) return;
        if (value.null() || added) drop(*entry, entity);
        // A change to a component that a patch has taken from the level goes with it.
        if (value.null() || (in_changes_ && !added && find(*entry) == components_.end())) return;
        Component& target = component(*entry, key);
        target.place = key;
        target.stored = layer.saved();
        decoder_.read(*entry->description, target.value, value, entity.kept, [&](Json id) {
            target.refers = true;
            return resolve(layer, id);
        });
    }

    void read_resources(const SceneSource& file) {
        const Json all = file.document.root().find("resources");
        if (!all) return;
        const Plan::Layer layer = plan_.layer_for(file);
        std::vector<const Declarations::Resource*> seen;
        all.require(Json::Kind::object, "\"resources\"").each_member([&](Json key, Json value) {
            const Declarations::Resource* declared = catalogue_.resource(key.text());
            if (!declared) return decoder_.keep(key, value, stage_.resources_kept);
            if (std::ranges::contains(seen, declared))
                key.refuse(text("{} is here under another name too", key.summary()));
            seen.push_back(declared);
            auto resource = std::ranges::find(stage_.resources, declared, &Resource::declared);
            if (resource == stage_.resources.end())
                resource = stage_.resources.insert(resource, {declared, stage_.values_.make(*declared->type)});
            decoder_.read(declared->type->description(), resource->value, value, stage_.resources_kept,
                          [&](Json id) { return resolve(layer, id); });
        });
    }

    void read_extras() {
        const Plan::Layer layer = plan_.layer_for(*stage_.source);
        Kept unknown;
        for (Extra& extra : stage_.extras) {
            decoder_.charge(extra.type->size, extra.json);
            extra.value = stage_.values_.make(*extra.type);
            decoder_.read(extra.type->description(), extra.value, extra.json, unknown,
                          [&](Json id) { return resolve(layer, id); });
        }
    }

    Stage& stage_;
    const Catalogue& catalogue_;
    const Catalogue::Entry &name_ = *catalogue_.find(component_type<Name>()),
                           &parent_ = *catalogue_.find(component_type<Parent>()),
                           &transform_ = *catalogue_.find(component_type<Transform>());
    std::vector<Component>& components_;
    Plan plan_;
    FunctionRef<Entity(std::string_view)> outside_;
    Decoder decoder_{catalogue_};
    /// Where the components of the entity that is being read start.
    std::ptrdiff_t first_ = 0;
    /// The layer that is being read is what play has changed of an entity of the level.
    bool in_changes_ = false;
    std::uint32_t gone_ = 0;
    std::unordered_set<std::uint64_t> combinations_;
};

Stage::Stage(std::shared_ptr<const SceneSource> scene, SceneSources its_instances,
             std::shared_ptr<const Catalogue> catalogue, FunctionRef<Entity(std::string_view)> outside,
             std::shared_ptr<const SceneSource> its_level, std::vector<Extra> its_extras)
    : source(std::move(scene)),
      level(std::move(its_level)),
      instances(std::move(its_instances)),
      extras(std::move(its_extras)),
      catalogue_(std::move(catalogue)) {
    Reader(*this, outside).run();
    for (const std::uint32_t index : order) {
        if (entities[index].simulated) mark_simulated(index);
    }
    arrange();
}

}  // namespace tactus::scene_file
