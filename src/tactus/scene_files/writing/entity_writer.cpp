#include <algorithm>

#include <tactus/ecs/state_hash.hpp>
#include <tactus/scene/name.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/writing/entity_writer.hpp>

namespace tactus::scene_file {
namespace {

template <class T>
const T* inherited_value(EntityWriter::Inherited inherited) {
    if (!inherited.entity) return nullptr;
    for (const Stage::Component& component : inherited.stage->components_of(*inherited.entity)) {
        if (component.entry->type == &component_type<T>()) return static_cast<const T*>(component.value);
    }
    return nullptr;
}

bool written_as_keyword(const ComponentType& type, Entity entity) {
    return type.index == type_index<Name>() || type.index == type_index<Parent>() ||
           (type.index == type_index<Interpolated>() && entity.simulated());
}

}  // namespace

EntityWriter::EntityWriter(const WriteSource& source, const IdOf& id_of, SceneSource::Kind kind)
    : encoder(id_of, source.finder.asset_root),
      entities_(*source.entities),
      catalogue_(*source.catalogue),
      omissions_(*source.omissions),
      id_of_(id_of),
      game_(kind == SceneSource::Kind::game) {
    encoder.strict = kind != SceneSource::Kind::captured;
    encoder.whole = game_ && !source.follows_defaults;
}

void EntityWriter::write_keywords(std::string& out, Entity entity, Inherited inherited) const {
    const Name *name = entities_.find<Name>(entity), *old_name = inherited_value<Name>(inherited);
    if (name ? !old_name || old_name->text != name->text : old_name != nullptr) {
        append_key(out, "name");
        if (name) {
            append_string(out, name->text);
        } else {
            out += "null";
        }
    }
    const Parent *parent = entities_.find<Parent>(entity), *old_parent = inherited_value<Parent>(inherited);
    const std::string_view id = parent ? id_of_(parent->entity) : "";
    if (id.empty() ? old_parent != nullptr : !old_parent || id_of_(old_parent->entity) != id) {
        append_key(out, "parent");
        if (id.empty()) {
            out += "null";
        } else {
            append_id(out, id);
        }
    }
    bool taken_as_simulated = inherited.entity && inherited.entity->said_simulated;
    if (inherited.entity && inherited.entity->simulated && !taken_as_simulated) {
        // It was so through a component or a child, which it may have lost.
        taken_as_simulated = inherited.simulated_child;
        entities_.each_component(entity, [&](const ComponentType& type, const void*) {
            taken_as_simulated = taken_as_simulated || (type.simulated && catalogue_.find(type));
        });
    }
    if (entity.simulated() != taken_as_simulated) {
        append_key(out, "simulated");
        out += entity.simulated() ? "true" : "false";
    }
}

void EntityWriter::collect(Entity entity, Inherited inherited) {
    lines_.clear();
    std::uint64_t combination = 0, shape = 0;
    entities_.each_component(entity, [&](const ComponentType& type, const void* value) {
        const Catalogue::Entry* entry = catalogue_.find(type);
        if (entry && !written_as_keyword(type, entity))
            lines_.push_back(
                {.name = entry->name(), .entry = entry, .value = value, .added = game_ && inherited.entity});
        combination += entry ? scramble(type.index) : 0;
        shape += scramble(type.index);
    });
    if (encoder.strict && shapes_.insert(shape).second) name_omissions(entity);
    combinations_.insert(combination);
    if (encoder.strict && combinations_.size() > most_combinations)
        throw Refusal{text("the scene has over {} different sets of components", most_combinations)};
    if (!inherited.entity) return;
    for (const Stage::Component& old : inherited.stage->components_of(*inherited.entity)) {
        if (written_as_keyword(*old.entry->type, entity)) continue;
        auto line = std::ranges::find(lines_, old.entry, &Line::entry);
        if (line == lines_.end()) line = lines_.insert(line, {.name = old.entry->name(), .json = "null"});
        line->base = {old.value, old.entry->holds_entities};
        line->added = false;
    }
}

void EntityWriter::name_omissions(Entity entity) const {
    entities_.each_component(entity, [&](const ComponentType& type, const void*) {
        if (!catalogue_.find(type)) {
            omissions_.unreflected(entities_, entity, type, game_);
        } else if (game_) {
            omissions_.check_fields(type);
        }
    });
}

void EntityWriter::write_components(std::string& out, Entity entity, const Kept& kept, Inherited inherited) {
    collect(entity, inherited);
    const Kept difference = inherited.entity ? kept.without(inherited.entity->kept) : Kept();
    const Kept& own = inherited.entity ? difference : kept;
    own.each({}, [&](std::string_view name, std::string_view json) {
        const bool added = game_ && inherited.entity && inherited.entity->kept.get({}, name).empty() &&
                           json != "null" && !name.starts_with(added_mark);
        lines_.push_back({.name = name, .json = json, .added = added});
    });
    if (inherited.entity) {
        inherited.entity->kept.each({}, [&](std::string_view name, std::string_view json) {
            if (json != "null" && kept.get({}, name).empty()) lines_.push_back({.name = name, .json = "null"});
        });
    }
    std::ranges::sort(lines_, {}, [](const Line& line) { return std::pair(line.name != "Transform", line.name); });
    for (const Line& line : lines_) {
        const std::size_t before = out.size();
        append_key(out, line.added ? text("{}{}", added_mark, line.name) : line.name);
        out += line.json;
        if (!line.entry) continue;
        if (encoder.strict) check(entity, line);
        const std::size_t start = out.size();
        encoder.write(out, *line.entry->description, line.value, line.base, kept, own);
        if (line.base.value && std::string_view(out).substr(start) == "{}") out.resize(before);
    }
}

void EntityWriter::check(Entity entity, const Line& line) const {
    if (!line.entry->fault.empty()) throw Refusal{text("{} cannot be saved: {}", line.name, line.entry->fault)};
    try {
        entities_.check_component(entity, *line.entry->type, line.value);
    } catch (const std::exception& refused) {
        throw Refusal{refused.what()};
    }
}

}  // namespace tactus::scene_file
