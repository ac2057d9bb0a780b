// Scenes and captured text: which entities are in one, under which ids, and what is left to their instances.
#include <algorithm>

#include <tactus/scene_files/writing/entity_writer.hpp>

namespace tactus::scene_file {
namespace {

/// The id of an instance that is staged to be compared with. Those within it then start with "_/".
constexpr std::string_view probe_id = "_";

class FileWriter {
public:
    FileWriter(const WriteSource& source, bool captured)
        : source_(source),
          roster_(*source.roster),
          captured_(captured),
          entities_(
              source, [this](Entity entity) { return id_of(entity); },
              captured ? SceneSource::Kind::captured : SceneSource::Kind::scene) {}

    /// Lists these, less those that the instances among them bring.
    void add_captured(std::span<const Roster::Member* const> members) {
        captured_members_.insert(members.begin(), members.end());
        std::unordered_set<const Roster::Member*> brought;
        for (const Roster::Member* member : members) {
            if (member->instance.empty() || brought.contains(member)) continue;
            const Stage& stage = staged(member->instance, {});
            for (const Stage::Staged& part : std::span(stage.entities).subspan(1)) {
                if (!part.removed) brought.insert(within(*member, part));
            }
        }
        for (const Roster::Member* member : members) {
            if (!brought.contains(member)) add(*member, {});
        }
    }

    /// Lists the scene's entities, less those that their instances bring. `path` is where the file will lie.
    void add_scene(std::string_view path) {
        for (const Roster::Member& member : roster_.members) {
            if (!source_.member(member.entity) || member.id.contains('/')) continue;
            ids_[member.entity] = member.id;
            if (member.instance.empty()) continue;
            const Stage& stage = staged(member.instance, path);
            for (const std::uint32_t index : stage.order) {
                if (const Roster::Member* inner = within(member, stage.entities[index]))
                    ids_[inner->entity] = inner->id;
            }
        }
        for (const Roster::Member& member : roster_.members) {
            if (!source_.member(member.entity)) continue;
            if (!member.id.contains('/')) {
                add(member, path);
            } else if (!ids_.contains(member.entity)) {
                // It has outlived the instance that it came with.
                items_.push_back({member.entity, &member, new_id(member.entity)});
            }
        }
    }

    Written write() {
        if (ids_.size() > most_entities)
            throw Refusal{text("its {} entities are over the limit of 1,000,000", ids_.size())};
        Written file{text("{{\n  \"format\": \"{}\",\n  \"version\": {},\n", format_name, format_version)};
        for (const Item& item : items_) file.next_id = std::max(file.next_id, id_number(item.id) + 1);
        if (captured_) file.text += text("  \"saved_from\": {},\n", in_quotes(source_.path));
        if (captured_) file.text += text("  \"{}\": true,\n", follows_instances);
        if (!captured_) write_preamble(file);
        std::string& out = file.text;
        out += "  \"entities\": [";
        std::string line;
        for (const Item& item : items_) {
            line = "{";
            try {
                write_item(line, item);
            } catch (const Refusal& refusal) {
                throw Refusal{text("entity {}: {}", item.id, refusal.message)};
            }
            line += '}';
            out += &item == items_.data() ? "\n    " : ",\n    ";
            lay_out(out, line, 4, true);
        }
        out += items_.empty() ? "]\n}\n" : "\n  ]\n}\n";
        if (out.size() > most_file_bytes) throw Refusal{text("its {} bytes are over the limit of 256 MiB", out.size())};
        return file;
    }

private:
    struct Item {
        Entity entity;
        const Roster::Member* member;
        std::string_view id;
        /// What its instance is without overrides.
        const Stage* instance = nullptr;
    };

    void add(const Roster::Member& member, std::string_view path) {
        items_.push_back(
            {member.entity, &member, member.id, member.instance.empty() ? nullptr : &staged(member.instance, path)});
    }

    std::string_view new_id(Entity entity) { return ids_[entity] = new_ids_.emplace_back(roster_.free_id(next_id_)); }

    /// What an instance is without overrides. `path` is of the file that it will be in.
    const Stage& staged(std::string_view instance, std::string_view path) {
        std::shared_ptr<Stage>& stage = instances_[instance];
        if (!stage)
            stage = Stage::of_instance(probe_id, instance, path, source_.instances, source_.finder, source_.catalogue);
        return *stage;
    }

    /// The member that stands for one entity of an instance, living or not, or null.
    const Roster::Member* counterpart(const Roster::Member& root, const Stage::Staged& entity) const {
        return roster_.find(root.id + entity.id.substr(probe_id.size()));
    }

    /// The same, if it is among what is written.
    const Roster::Member* within(const Roster::Member& root, const Stage::Staged& entity) const {
        const Roster::Member* member = counterpart(root, entity);
        if (captured_) return captured_members_.contains(member) ? member : nullptr;
        return member && source_.entities->alive(member->entity) ? member : nullptr;
    }

    std::string_view id_of(Entity entity) const {
        if (const std::uint32_t index = Stage::index_in(entity); index != nobody) {
            const Roster::Member& root = *current_->member;
            const Stage::Staged& part = current_->instance->entities[index];
            const Roster::Member* member = captured_ ? counterpart(root, part) : within(root, part);
            return member ? member->id : std::string_view();
        }
        if (captured_) {
            // One that is dead keeps its id here, since undoing may bring it back.
            const Roster::Member* member = roster_.find(entity);
            return member ? member->id : std::string_view();
        }
        const auto found = ids_.find(entity);
        return found == ids_.end() ? std::string_view() : found->second;
    }

    void write_preamble(Written& file) {
        const auto write_key = [&](std::string_view key, std::string_view json) {
            file.text += text("  {}: ", in_quotes(key));
            lay_out(file.text, json, 2, key == "resources");
            file.text += ",\n";
        };
        if (const std::uint64_t in_file = *roster_.next_id_in_file; in_file > file.next_id) {
            file.next_id = in_file;
            const std::string digits = std::to_string(file.next_id);
            if (id_number(digits) != 0) write_key("next_id", digits);
        }
        roster_.kept.each({}, write_key);

        std::string line = "{";
        const Kept& kept = roster_.resources_kept;
        for (const Declarations::Resource* resource : source_.resources(false)) {
            const Description& type = resource->type->description();
            append_key(line, type.name);
            entities_.encoder.write(line, type, source_.entities->resource(*resource), {}, kept, kept);
        }
        kept.each({}, [&](std::string_view key, std::string_view json) {
            append_key(line, key);
            line += json;
        });
        if (line.size() > 1) write_key("resources", line + '}');
    }

    void write_item(std::string& out, const Item& item) {
        current_ = &item;
        const Kept& kept = item.member->kept;
        const EntityWriter::Inherited inherited{item.instance,
                                                item.instance ? item.instance->entities.data() : nullptr};
        append_key(out, "id");
        append_id(out, item.id);
        entities_.write_keywords(out, item.entity, inherited);
        if (item.instance) {
            append_key(out, "instance");
            append_string(out, item.member->instance);
        }
        entities_.write_components(out, item.entity, kept, inherited);
        if (!item.instance) return;

        const std::size_t before = out.size();
        out += ", \"overrides\": {";
        write_overrides(out, item);
        kept.each(stale_overrides, [&](std::string_view id, std::string_view json) {
            append_key(out, id);
            out += json;
        });
        out.back() == '{' ? out.resize(before) : out.push_back('}');
    }

    void write_overrides(std::string& out, const Item& item) {
        const std::vector<Stage::Staged>& all = item.instance->entities;
        for (const Stage::Staged& entity : std::span(all).subspan(1)) {
            if (entity.removed) continue;
            const Roster::Member* member = within(*item.member, entity);
            if (!member && entity.parent != nobody && !within(*item.member, all[entity.parent])) {
                // Removing its parent has removed it too, unless it lives on outside what is captured.
                const Roster::Member* other = counterpart(*item.member, entity);
                if (!other || !source_.entities->alive(other->entity)) continue;
            }
            const std::size_t before = out.size();
            append_key(out, std::string_view(entity.id).substr(probe_id.size() + 1));
            if (!member) {
                out += "null";
                continue;
            }
            out += '{';
            entities_.write_keywords(out, member->entity, {item.instance, &entity});
            entities_.write_components(out, member->entity, member->kept, {item.instance, &entity});
            out.back() == '{' ? out.resize(before) : out.push_back('}');
        }
    }

    const WriteSource& source_;
    const Roster& roster_;
    bool captured_;
    std::unordered_set<const Roster::Member*> captured_members_;
    EntityWriter entities_;
    std::vector<Item> items_;
    const Item* current_ = nullptr;
    /// Of all that are in the file, those within instances included.
    std::unordered_map<Entity, std::string_view> ids_;
    std::deque<std::string> new_ids_;
    std::uint64_t next_id_ = roster_.next_id;
    std::map<std::string_view, std::shared_ptr<Stage>> instances_;
};

}  // namespace

Written write_scene(const WriteSource& source, std::string_view path) {
    FileWriter writer(source, false);
    writer.add_scene(path);
    return writer.write();
}

std::string write_captured(const WriteSource& source, std::span<const Roster::Member* const> members) {
    FileWriter writer(source, true);
    writer.add_captured(members);
    return writer.write().text;
}

}  // namespace tactus::scene_file
