#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include <tactus/ecs/reflection.hpp>

namespace tactus {
class World;
}

namespace tactus::scene_file {

/// What a game has said about its files.
struct Declarations {
    struct Resource {
        const ComponentType* type;
        void* (*find)(World&);
    };
    /// State that is neither a component nor a resource. Both functions get a value of the type.
    struct State {
        const ComponentType* type;
        std::function<void(World&, void* value)> take, put;
    };
    /// A field that a type no longer has. It has a new name, or else is migrated.
    struct LostField {
        const Description* owner;
        std::string name, new_name;
        const Description* type = nullptr;
        std::function<void(void* object, FunctionRef<void(void* old)> read)> migrate;
    };

    std::vector<Resource> resources;
    std::vector<State> states;
    /// The new path of each asset that has moved.
    std::map<std::string, std::string, std::less<>> old_paths;
    std::map<std::string, const ComponentType*, std::less<>> old_names;
    /// Of two for one field, the later counts.
    std::vector<LostField> lost_fields;
    /// A field that cannot take a file's value is passed over with a note. It is for a field whose type has changed.
    bool lenient = false;
};

/// The types that files can name. It never changes, so any thread may read it.
class Catalogue {
public:
    struct Entry {
        const ComponentType* type;
        const Description* description;
        /// The enrolled ones among all that it needs, however indirectly.
        std::vector<const Entry*> needs;
        /// It, or something that it needs, is for simulated entities.
        bool simulated = false;
        bool holds_entities = false;
        /// Why no file can hold it, or nothing.
        std::string_view fault;

        std::string_view name() const { return description->name; }
    };

    explicit Catalogue(Declarations declared);
    Catalogue(const Catalogue&) = delete;

    /// By its name or an old one. These give null if there is none.
    const Entry* find(std::string_view name) const;
    const Entry* find(const ComponentType& type) const {
        return type.index < by_index_.size() ? by_index_[type.index] : nullptr;
    }
    const Declarations::Resource* resource(std::string_view name) const;
    const Declarations::State* state(std::string_view name) const;
    const Declarations::LostField* lost_field(const Description& owner, std::string_view name) const;
    /// Whether that is the type's name, or an old one.
    bool is_called(const ComponentType& type, std::string_view name) const;
    /// Where the asset is now. For one that has not moved, that is `path` itself.
    std::string_view present_path(std::string_view path) const;

    bool lenient() const { return declared_.lenient; }
    /// In the order of their names.
    const std::vector<Entry>& entries() const { return entries_; }
    const std::vector<Declarations::Resource>& resources() const { return declared_.resources; }
    const std::vector<Declarations::State>& states() const { return declared_.states; }

private:
    void follow_needs(Entry& entry) const;

    Declarations declared_;
    std::vector<Entry> entries_;
    std::vector<const Entry*> by_index_;
};

/// Whether an entity's key is one of the format's own, such as "id", and so names no component.
bool is_keyword(std::string_view key);

/// The first type within `type`, or that one itself, for which `wanted` is true. It may be null.
const Description* find_within(const Description& type, FunctionRef<bool(const Description&)> wanted);

}  // namespace tactus::scene_file
