// From a Plan to the components of a Stage.
#include <algorithm>
#include <unordered_set>

#include <tactus/ecs/state_hash.hpp>
#include <tactus/scene/detail/stage.hpp>
#include <tactus/scene/name.hpp>
#include <tactus/scene/parent.hpp>

namespace tactus::scene_file {

class Stage::Reader {
public:
    Reader(Stage& stage, FunctionRef<Entity(std::string_view)> outside)
        : stage_(stage),
          catalogue_(*stage.catalogue_),
          components_(stage.components_),
          plan_(*stage.source, stage.instances),
          outside_(outside) {}

    void run() {
        stage_.entities.reserve(plan_.entities.size());
        for (Plan::Planned& planned : plan_.entities) {
            Staged& entity = stage_.entities.emplace_back(planned.id, std::string(planned.instance), std::string_view(),
                                                          std::move(planned.kept), planned.parent);
            entity.removed = planned.removed;
            if (!entity.removed) read_entity(entity, planned);
        }
        read_resources();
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
        const Entity other =
            outside_(index == nobody ? std::string(*layer.prefix).append(id.as_id()) : plan_.entities[index].id);
        return other ? other : gone_entity(gone_++);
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

    void read_entity(Staged& entity, const Plan::Planned& planned) {
        first_ = entity.first_component = static_cast<std::uint32_t>(components_.size());
        decoder_.own_model = {};
        Json place;
        plan_.each_layer(planned, [&](const Plan::Layer& layer) {
            place = layer.json;
            layer.json.each_member([&](Json key, Json value) {
                is_keyword(key.text()) ? read_keyword(entity, key.text(), value)
                                       : read_component(entity, layer, key, value);
            });
        });
        const Entity parent = planned.outside_parent ? outside_(planned.outside_parent.as_id()) : Entity{};
        if (parent || planned.parent != nobody) {
            Component& link = component(parent_, place);
            link.refers = !parent;
            static_cast<Parent*>(link.value)->entity = parent ? parent : Entity{planned.parent, staged_generation};
        }
        if (planned.needs_transform) component(transform_, place);

        entity.model = decoder_.own_model;
        entity.simulated = entity.said_simulated;
        std::uint64_t combination = 0;
        for (std::size_t i = first_; i < components_.size(); ++i) {
            const Catalogue::Entry& entry = *components_[i].entry;
            for (const Catalogue::Entry* need : entry.needs) component(*need, place);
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
        const Catalogue::Entry* entry = catalogue_.find(key.text());
        if (entry == &name_ || entry == &parent_ || key.text() == "Simulated")
            key.refuse(
                text("{} is written in lower case, with a plain value: \"name\": \"Door\", \"parent\": 3, "
                     "\"simulated\": true",
                     key.summary()));
        if (!entry) return decoder_.keep(key, value, entity.kept);
        if (entry->name() != key.text() && layer.json.find(entry->name())) return;
        if (value.null()) return drop(*entry, entity);
        Component& target = component(*entry, key);
        target.place = key;
        decoder_.read(*entry->description, target.value, value, entity.kept, [&](Json id) {
            target.refers = true;
            return resolve(layer, id);
        });
    }

    void read_resources() {
        const Json all = stage_.source->document.root().find("resources");
        if (!all) return;
        const std::string no_prefix;
        all.require(Json::Kind::object, "\"resources\"").each_member([&](Json key, Json value) {
            const Declarations::Resource* declared = catalogue_.resource(key.text());
            if (!declared) return decoder_.keep(key, value, stage_.resources_kept);
            if (std::ranges::contains(stage_.resources, declared, &Resource::declared))
                key.refuse(text("{} is here under another name too", key.summary()));
            const Resource& resource = stage_.resources.emplace_back(declared, stage_.values_.make(*declared->type));
            decoder_.read(declared->type->description(), resource.value, value, stage_.resources_kept,
                          [&](Json id) { return resolve({all, &no_prefix}, id); });
        });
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
    std::uint32_t gone_ = 0;
    std::unordered_set<std::uint64_t> combinations_;
};

Stage::Stage(std::shared_ptr<const SceneSource> scene, SceneSources its_instances,
             std::shared_ptr<const Catalogue> catalogue, FunctionRef<Entity(std::string_view)> outside)
    : source(std::move(scene)), instances(std::move(its_instances)), catalogue_(std::move(catalogue)) {
    Reader(*this, outside).run();
    for (const std::uint32_t index : order) {
        if (entities[index].simulated) mark_simulated(index);
    }
    arrange();
}

}  // namespace tactus::scene_file
