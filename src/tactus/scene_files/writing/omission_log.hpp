#pragma once

#include <mutex>
#include <set>

#include <tactus/core/log.hpp>
#include <tactus/ecs/component.hpp>

namespace tactus::scene_file {

class EntitySource;

/// Names each kind of state that is left out of files, the first time. Any thread may use it.
class OmissionLog {
public:
    explicit OmissionLog(const Log& log) : log_(log) {}

    /// For a component that no file can name. One that another needs comes back with its default, which will do for
    /// a scene and not for a `game`.
    void unreflected(const EntitySource& entities, Entity entity, const ComponentType& type, bool game);
    /// For a type that a saved game holds. It is named if there are members that it does not reflect.
    void check_fields(const ComponentType& type);
    void say_once(const std::string& message);

private:
    /// Whether it has not been in `types` until now.
    bool is_new(std::vector<bool>& types, TypeIndex type);

    const Log& log_;
    std::mutex mutex_;
    std::vector<bool> unreflected_, checked_;
    std::set<std::string> said_;
};

}  // namespace tactus::scene_file
