// A saved game: what play has changed of the level, and the whole of all else.
#include <algorithm>
#include <ranges>

#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/saves/game_file.hpp>
#include <tactus/scene_files/saves/links.hpp>
#include <tactus/scene_files/writing/entity_writer.hpp>

namespace tactus::scene_file {
namespace {

class GameWriter {
public:
    GameWriter(const WriteSource& source, const Moment& moment)
        : source_(source),
          roster_(*source.roster),
          world_(*source.entities),
          moment_(moment),
          entities_(source, [this](Entity entity) { return id_of(entity); }, SceneSource::Kind::game) {
        if (source.level) find_level();
        find_own();
    }

    std::string write() {
        if (listed_.size() > most_entities)
            throw Refusal{text("its {} entities are over the limit of 1,000,000", listed_.size())};
        out_ = text("{{\n  \"format\": \"{}\",\n  \"version\": {}", game_format_name, game_format_version);
        write_preamble();
        write_resources();
        write_unnamed("tick_resources", moment_.tick_resources);
        write_unnamed("other_resources", moment_.other_resources);
        write_states();
        write_changes();
        write_own();
        write_events();
        if (const SavedHierarchy hierarchy{siblings(), places_in_world()};
            !hierarchy.siblings.empty() || !hierarchy.in_world.empty())
            write_key("hierarchy", encoded(hierarchy));
        // Last, since any of the others may mention one.
        write_unsaved();
        out_ += "\n}\n";
        if (out_.size() > most_file_bytes)
            throw Refusal{text("its {} bytes are over the limit of 256 MiB", out_.size())};
        return std::move(out_);
    }

private:
    /// A living entity that the file describes.
    struct Listed {
        std::string_view id;
        const Roster::Member* member = nullptr;
        /// Its index in the level's stage, and its place in that one's order.
        std::uint32_t staged = nobody, rank = nobody;
        bool simulated_child = false;
    };

    void find_level() {
        const SceneSource& level = *source_.level;
        level_.emplace(source_.level, gather_instances(level, level.document.name(), source_.instances, source_.finder),
                       source_.catalogue, &Stage::nothing_outside);
        of_level_.resize(level_->entities.size());
        listed_.reserve(level_->order.size());
        for (std::uint32_t rank = 0; const std::uint32_t index : level_->order) {
            const Roster::Member* member = roster_.find(level_->entities[index].id);
            if (member && source_.member(member->entity)) {
                listed_[of_level_[index] = member->entity] = {member->id, member, index, rank++};
            } else {
                destroyed_.insert(level_->entities[index].id);
            }
        }
    }

    void find_own() {
        const std::vector<Entity> spawned = source_.spawned_by_code();
        const auto add = [&](Entity entity, std::string_view id, const Roster::Member* member) {
            if (listed_.try_emplace(entity, id, member).second) own_.push_back(entity);
        };
        for (const Roster::Member& member : roster_.members) {
            if (member.spawned ? std::ranges::binary_search(spawned, member.entity) : world_.alive(member.entity))
                add(member.entity, member.id, &member);
        }
        for (const Entity entity : spawned) {
            if (!listed_.contains(entity)) add(entity, fresh_id("s", spawned_ids_), nullptr);
        }
        for (const auto& [entity, listed] : listed_) {
            const auto parent = entity.simulated() ? listed_.find(parent_of(entity)) : listed_.end();
            if (parent != listed_.end()) parent->second.simulated_child = true;
        }
    }

    Entity parent_of(Entity entity) const {
        const Parent* parent = world_.find<Parent>(entity);
        return parent ? parent->entity : Entity{};
    }

    /// Whether the level gives it the parent that it has.
    bool is_in_its_place(Entity entity, const Listed& listed) const {
        if (listed.staged == nobody) return false;
        const std::uint32_t parent = level_->entities[listed.staged].parent;
        return parent_of(entity) == (parent == nobody ? Entity{} : of_level_[parent]);
    }

    std::string_view fresh_id(std::string_view start, std::uint64_t& count) {
        std::string id = text("{}{}", start, ++count);
        while (roster_.find(id) || destroyed_.contains(id)) id = text("{}{}", start, ++count);
        return new_ids_.emplace_back(std::move(id));
    }

    std::string_view id_of(Entity entity) {
        if (const std::uint32_t index = Stage::index_in(entity); level_ && index != nobody)
            return level_->entities[index].id;
        if (const auto found = listed_.find(entity); found != listed_.end()) return found->second.id;
        const auto [other, added] = others_.try_emplace(entity);
        if (!added) return other->second;
        if (world_.alive(entity)) {
            unsaved_.push_back(entity);
            return other->second = fresh_id("unsaved ", unsaved_ids_);
        }
        const Roster::Member* member = roster_.find(entity);
        return other->second = member && destroyed_.contains(member->id) ? member->id : fresh_id("gone ", gone_ids_);
    }

    /// For the format's own types, whose defaults never change.
    template <class T>
    std::string encoded(const T& value) {
        Encoder encoder = entities_.encoder;
        encoder.whole = false;
        std::string json;
        encoder.write(json, describe<T>(), &value, {}, nothing_, nothing_);
        return json;
    }

    std::string json_of(const Moment::Value& taken) {
        std::string json;
        entities_.encoder.write(json, taken.type->description(), taken.value, {}, nothing_, nothing_);
        return json;
    }

    void write_key(std::string_view key, std::string_view json) {
        out_ += text(",\n  {}: ", in_quotes(key));
        lay_out(out_, json, 2);
    }

    /// Appends a line to the list or the object that is the value of a key.
    void write_line(std::string_view key, std::string_view json) {
        out_ += out_.back() == '[' || out_.back() == '{' ? "\n    " : ",\n    ";
        if (!key.empty()) out_ += in_quotes(key) + ": ";
        out_ += json;
    }

    /// Leaves the key out if `write_lines` writes none, unless it is `required`.
    void write_block(std::string_view key, std::string_view brackets, FunctionRef<void()> write_lines,
                     bool required = false) {
        const std::size_t before = out_.size();
        write_key(key, brackets.substr(0, 1));
        const std::size_t start = out_.size();
        write_lines();
        if (out_.size() == start && !required) return out_.resize(before);
        out_ += text("{}{}", out_.size() == start ? "" : "\n  ", brackets[1]);
    }

    void write_preamble() {
        write_key("saved_from", in_quotes(source_.path));
        if (level_) write_key("level", encoded(SavedLevel::of(*source_.level, level_->instances)));
        std::uint64_t implied = 1;
        for (const Entity entity : own_) implied = std::max(implied, id_number(listed_.at(entity).id) + 1);
        const std::uint64_t next_id = *roster_.next_id_in_file;
        if (const std::string digits = std::to_string(next_id); !level_ && next_id > implied && id_number(digits) != 0)
            write_key("next_id", digits);
        roster_.kept.each({}, [&](std::string_view key, std::string_view json) {
            if (!is_games_key(key) && !(level_ && source_.level->document.root().find(key))) write_key(key, json);
        });
    }

    void write_resources() {
        const Kept& kept = roster_.resources_kept;
        const Kept own = level_ ? kept.without(level_->resources_kept) : kept;
        write_block("resources", "{}", [&] {
            for (const Declarations::Resource* resource : source_.resources(true)) {
                Encoder::Base base;
                for (const Stage::Resource& one :
                     level_ ? std::span(level_->resources) : std::span<Stage::Resource>()) {
                    if (one.declared == resource) base = {one.value, true};
                }
                const Description& type = resource->type->description();
                std::string json;
                entities_.encoder.write(json, type, world_.resource(*resource), base, kept, own);
                if (!base.value || json != "{}") write_line(type.name, json);
            }
            own.each({}, [&](std::string_view name, std::string_view json) { write_line(name, json); });
        });
    }

    /// The game has not asked for these, so one that no file can hold does not fail the save.
    void write_unnamed(std::string_view key, std::span<const Moment::Value> resources) {
        write_block(key, "{}", [&] {
            for (const Moment::Value& resource : resources) {
                const Description& type = resource.type->description();
                try {
                    if (std::ranges::count(resources, type.name,
                                           [](const auto& one) { return one.type->description().name; }) > 1)
                        throw Refusal{"another is reflected under that name"};
                    write_line(type.name, json_of(resource));
                } catch (const Refusal& refusal) {
                    source_.omissions->say_once(text("the resource {} is not saved: {}", type.name, refusal.message));
                }
            }
        });
    }

    void write_states() {
        write_block("state", "{}", [&] {
            for (const Moment::Value& state : moment_.states) {
                write_line(state.type->description().name, {});
                lay_out(out_, json_of(state), 4);
            }
            roster_.states_kept.each({}, [&](std::string_view name, std::string_view json) { write_line(name, json); });
        });
    }

    /// Appends the entity's keys to an object that is open.
    void write_entity(std::string& line, Entity entity) {
        const Listed& listed = listed_.at(entity);
        EntityWriter::Inherited inherited;
        if (listed.staged != nobody) inherited = {&*level_, &level_->entities[listed.staged], listed.simulated_child};
        try {
            entities_.write_keywords(line, entity, inherited);
            entities_.write_components(line, entity, listed.member ? listed.member->kept : nothing_, inherited);
        } catch (const Refusal& refusal) {
            throw Refusal{text("entity {}: {}", listed.id, refusal.message)};
        }
        line += '}';
    }

    void write_changes() {
        write_block("changes", "{}", [&] {
            std::string line;
            for (std::uint32_t index = 0; index < of_level_.size(); ++index) {
                const Stage::Staged& staged = level_->entities[index];
                if (staged.removed) continue;
                if (of_level_[index]) {
                    write_entity(line = "{", of_level_[index]);
                    if (line != "{}") write_line(staged.id, line);
                } else {
                    write_line(staged.id, "null");
                }
            }
            roster_.stale_changes.each({}, [&](std::string_view id, std::string_view json) { write_line(id, json); });
        });
    }

    void write_own() {
        const auto write_all = [&] {
            std::string line;
            for (const Entity entity : own_) {
                const Listed& listed = listed_.at(entity);
                append_id(line = "{\"id\": ", listed.id);
                if (!listed.member || listed.member->spawned) line += ", \"spawned\": true";
                if (listed.member && !listed.member->instance.empty())
                    line += ", \"instance\": " + in_quotes(listed.member->instance);
                write_entity(line, entity);
                write_line({}, line);
            }
        };
        write_block("entities", "[]", write_all, true);
    }

    void write_events() {
        write_block("events", "[]", [&] {
            for (const Moment::Event& event : moment_.events) {
                write_line({}, text("[{}, {}, {}, {}]", in_quotes(event.system), event.reader,
                                    in_quotes(event.type->description().name), json_of(event)));
            }
        });
    }

    /// Those that loading may spawn out of their turn, because a descendant that play has given them comes earlier.
    std::unordered_set<Entity> hoisted() const {
        std::unordered_set<Entity> found;
        for (const Entity entity : of_level_) {
            if (!entity || is_in_its_place(entity, listed_.at(entity))) continue;
            for (Entity up = parent_of(entity); up && found.insert(up).second;) up = parent_of(up);
        }
        return found;
    }

    std::vector<std::vector<Entity>> siblings() const {
        const std::unordered_set<Entity> out_of_turn = hoisted();
        std::vector<std::vector<Entity>> families;
        std::vector<Entity> family;
        bool as_in_level = true;
        for (const Entity entity : moment_.siblings) {
            if (const auto found = listed_.find(entity); found != listed_.end()) {
                const Listed& listed = found->second;
                as_in_level = as_in_level && is_in_its_place(entity, listed) && !out_of_turn.contains(entity) &&
                              (family.empty() || listed_.at(family.back()).rank < listed.rank);
                family.push_back(entity);
            }
            if (entity) continue;
            if (!as_in_level && family.size() > 1) families.push_back(family);
            family.clear();
            as_in_level = true;
        }
        std::ranges::sort(families, {}, [&](const std::vector<Entity>& one) { return listed_.at(one.front()).id; });
        return families;
    }

    /// `known` has those that have been worked out, so that a deep hierarchy is climbed once.
    Affine in_world(Entity entity, std::unordered_map<Entity, Affine>& known) const {
        std::vector<Entity> line;
        for (; entity && !known.contains(entity); entity = parent_of(entity)) line.push_back(entity);
        Affine placed = entity ? known.at(entity) : Affine{};
        for (const Entity below : std::views::reverse(line))
            known[below] = placed = placed * world_.find<Transform>(below)->affine();
        return placed;
    }

    std::vector<std::pair<Entity, Transform>> places_in_world() const {
        std::vector<std::pair<Entity, Transform>> places;
        std::unordered_map<Entity, Affine> known;
        for (const std::vector<Entity>* all : {&of_level_, &own_}) {
            for (const Entity entity : *all) {
                const Entity parent = entity ? parent_of(entity) : Entity{};
                if (!parent || is_in_its_place(entity, listed_.at(entity))) continue;
                if (const auto found = listed_.find(parent); found == listed_.end() || found->second.staged != nobody)
                    places.emplace_back(entity, Transform::from_affine(in_world(entity, known)));
            }
        }
        return places;
    }

    void write_unsaved() {
        std::vector<Entity> survivors = surviving_entities(source_);
        std::unordered_map<Entity, std::map<std::string, Entity>> links;
        for (const Entity holder : survivors) {
            each_link(source_, holder, [&](const std::string& path, Entity target) {
                if (listed_.contains(target)) links[holder][path] = target;
            });
            if (links.contains(holder)) id_of(holder);
        }
        if (unsaved_.empty()) return;
        const Census census(world_, std::move(survivors));
        write_block("unsaved", "[]", [&] {
            for (const Entity entity : unsaved_) {
                if (!census.has(entity)) continue;
                UnsavedEntity record{std::string(others_.at(entity)), census.likeness_of(entity), links[entity]};
                if (listed_.contains(parent_of(entity))) record.on_parent = *world_.find<Transform>(entity);
                write_line({}, encoded(record));
            }
        });
    }

    const WriteSource& source_;
    const Roster& roster_;
    const EntitySource& world_;
    const Moment& moment_;
    EntityWriter entities_;
    const Kept nothing_;
    std::string out_;

    /// What the scene's file gives, with the entity that stands for each of its own, or null.
    std::optional<Stage> level_;
    std::vector<Entity> of_level_;
    /// The ids of those that are null.
    std::unordered_set<std::string_view> destroyed_;
    /// Those that the level does not have, in the order of the file.
    std::vector<Entity> own_;
    std::unordered_map<Entity, Listed> listed_;
    /// The ids of those that are only mentioned, and those among them that are alive.
    std::unordered_map<Entity, std::string_view> others_;
    std::vector<Entity> unsaved_;
    std::deque<std::string> new_ids_;
    std::uint64_t spawned_ids_ = 0, unsaved_ids_ = 0, gone_ids_ = 0;
};

}  // namespace

std::string write_game(const WriteSource& source, const Moment& moment) { return GameWriter(source, moment).write(); }

}  // namespace tactus::scene_file
