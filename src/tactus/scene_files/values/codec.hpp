// Between reflected values and JSON.
#pragma once

#include <map>
#include <set>

#include <tactus/scene_files/json/json.hpp>
#include <tactus/scene_files/values/catalogue.hpp>

namespace tactus::scene_file {

/// How deep a component's fields and lists go. It leaves room for the file's own levels within `most_json_depth`.
inline constexpr std::size_t most_value_depth = 100;
/// Of components and their lists, in one load.
inline constexpr std::uint64_t most_value_bytes = std::uint64_t{2} << 30;
/// Of the warnings that one load logs.
inline constexpr std::size_t most_notes = 20;
/// In place of the id of an entity that is dead, or is not in the file.
inline constexpr std::string_view gone_id = "gone";
/// In a saved game, it starts the key of a component that play has added to an entity of the level.
inline constexpr char added_mark = '+';

/// What a file says of one entity that this program does not know, as one-line JSON. `where` is empty for the entity
/// itself, and otherwise like "Collider/shape/parts/2/".
class Kept {
public:
    bool empty() const { return values_.empty(); }
    void set(std::string_view where, std::string_view key, std::string json);
    /// Empty if there is none.
    std::string_view get(std::string_view where, std::string_view key) const;
    void erase(std::string_view where, std::string_view key);
    /// Calls `visit(key, json)` in the order of the keys.
    void each(std::string_view where, FunctionRef<void(std::string_view, std::string_view)> visit) const;
    /// Calls `visit(where, key, json)` for all of it.
    void each(FunctionRef<void(std::string_view, std::string_view, std::string_view)> visit) const;

    // These reach all that lies within `where`, too.
    bool any(std::string_view where) const;
    void clear(std::string_view where);

    void merge(Kept other) { values_.merge(other.values_); }
    /// What `other` lacks, or has another value for.
    Kept without(const Kept& other) const;

private:
    /// By `where`, a null, and the key.
    std::map<std::string, std::string, std::less<>> values_;
};

/// The way from a component to one of its values.
class Trail {
public:
    /// A field's name, or else a place in a list.
    struct Step {
        std::string_view name;
        std::size_t index = 0;
    };

    /// As Kept has it.
    std::string where() const;
    /// Such as "Collider.shape.parts[2]".
    std::string spelled() const;

    std::vector<Step> steps;
};

/// What stands for an alternative in a file: its type's name, or else its number.
std::string alternative_name(const Description& variant, std::size_t number);

/// Reads JSON onto values. An object changes the fields that it names, and a list replaces the list.
class Decoder {
public:
    explicit Decoder(const Catalogue& catalogue) : catalogue_(catalogue) {}

    /// What it does not know goes to `kept`. `resolve` turns an id into an entity.
    void read(const Description& type, void* object, Json json, Kept& kept, FunctionRef<Entity(Json)> resolve);
    /// Keeps a key that names no component.
    void keep(Json key, Json value, Kept& kept);
    /// Counts memory towards `most_value_bytes`.
    void charge(std::uint64_t bytes, Json cause);
    /// Adds a message for the log, unless there are many, or one has the same subject.
    void note(Json place, std::string subject, std::string_view rest);

    std::vector<std::string> notes;
    std::set<std::string, std::less<>> models;
    /// The last of those that was a field of a component itself, as a Model's path is.
    std::string_view own_model;

private:
    void keep_at(std::string_view where, Json key, Json value, Kept& kept);
    void value(const Description& type, void* object, Json json, Hint hint);
    void within(Trail::Step step, const Description& type, void* object, Json json, Hint hint);
    void integer(const Description& type, void* object, Json json) const;
    template <class Real>
    Real real(Json json) const;
    void record(const Description& type, void* object, Json json, Hint hint);
    void named_fields(const Description& type, void* object, Json json);
    void list(const Description& type, void* object, Json json, Hint hint);
    void optional(const Description& type, void* object, Json json, Hint hint);
    void variant(const Description& type, void* object, Json json, Hint hint);
    /// Readies a list, an optional or a variant for new content.
    void replace(const Description& type, void* object, std::size_t count, Json json);
    [[noreturn]] void refuse(Json json, std::string_view wanted) const;

    const Catalogue& catalogue_;
    Trail trail_;
    Kept* kept_ = nullptr;
    const FunctionRef<Entity(Json)>* resolve_ = nullptr;
    std::uint64_t bytes_ = 0;
    std::set<std::string> noted_;
};

/// Writes values as one-line JSON, leaving out what reading would not need to change.
class Encoder {
public:
    /// What is written is read onto `value`, which has `kept`. With no value, that is the default.
    struct Base {
        const void* value = nullptr;
        /// Its references are those of a Stage, so they are compared by id.
        bool staged = false;
    };

    /// `id_of` gives nothing for an entity that is not in the file. Paths within `asset_root` lose that part.
    Encoder(std::function<std::string_view(Entity)> id_of, std::string asset_root)
        : id_of_(std::move(id_of)), asset_root_(std::move(asset_root)) {}

    /// `own` is the part of `kept` that the base lacks. The Refusal does not name the entity.
    void write(std::string& out, const Description& type, const void* object, Base base, const Kept& kept,
               const Kept& own);

    /// Refuses values that have a `fault`, which could not be read back.
    bool strict = true;
    /// What has no base is written whole, so that it does not depend on any default.
    bool whole = false;

private:
    void value(const Description& type, const void* object, const void* base, Hint hint);
    void within(Trail::Step step, const Description& type, const void* object, const void* base, Hint hint);
    void integer(const Description& type, const void* object);
    void record(const Description& type, const void* object, const void* base, Hint hint);
    /// A list, an optional or a variant.
    void holder(const Description& type, const void* object, const void* base, Hint hint);
    bool same(const Description& type, const void* object, const void* base);
    [[noreturn]] void refuse(std::string_view cause) const;

    std::function<std::string_view(Entity)> id_of_;
    std::string asset_root_;
    std::string* out_ = nullptr;
    Trail trail_;
    const Kept *kept_ = nullptr, *written_ = nullptr;
    bool staged_base_ = false;
};

/// Of an id that is written as a number, or 0 for one that is a word.
std::uint64_t id_number(std::string_view id);
void append_id(std::string& out, std::string_view id);
/// `path` from `asset_root`, which ends with a slash or is empty, if it lies within that.
std::string_view from_root(std::string_view path, std::string_view asset_root);

}  // namespace tactus::scene_file
