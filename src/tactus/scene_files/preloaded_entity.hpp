#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>

#include <tactus/ecs/component.hpp>

namespace tactus {

struct ModelData;

/// An entity of a scene that is being preloaded, before it is in any world.
struct PreloadedEntity {
    using Models = std::map<std::string, std::shared_ptr<const ModelData>, std::less<>>;

    std::span<const ComponentType::Getter> types;
    std::span<void* const> values;
    /// The path of its Model, or nothing.
    std::string_view model;
    /// All that the scene names, by their paths as it spells them.
    const Models* models = nullptr;

    template <class T>
    const T* find() const {
        const auto found = std::ranges::find(types, component_type<T>().getter);
        return found == types.end() ? nullptr : static_cast<const T*>(values[found - types.begin()]);
    }
};

/// Does ahead of time what spawning an entity would make a frame do. It runs on a background thread, and may outlive
/// the world's resources. What it returns is kept while the scene is preloaded or open.
using EntityPreparer = std::function<std::shared_ptr<const void>(const PreloadedEntity&)>;

}  // namespace tactus
