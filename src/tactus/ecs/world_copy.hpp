#pragma once

#include <memory>
#include <vector>

#include <tactus/ecs/world.hpp>

namespace tactus {

/// The entities of a world at one moment, with some of their components, for another thread to read while the world
/// goes on. Making one copies whole arrays. Its members do what those of World do.
class WorldCopy {
public:
    /// Null if some entity has a `wanted` component that can be neither copied nor cloned.
    static std::unique_ptr<WorldCopy> of(const World& world, FunctionRef<bool(const ComponentType&)> wanted);
    WorldCopy(const WorldCopy&) = delete;
    ~WorldCopy();

    bool alive(Entity entity) const { return entities_.find(entity) != nullptr; }
    void each_entity(FunctionRef<void(Entity)> visit) const;
    /// It visits those that were not wanted too, with a null value.
    void each_component(Entity entity, FunctionRef<void(const ComponentType&, const void* value)> visit) const;
    /// Null unless the component is a tag or was wanted.
    const void* find_component(Entity entity, const ComponentType& type) const;

private:
    struct Array {
        const ComponentType* type;
        /// Null if it was not wanted. A switchable tag has its RowMask here.
        std::byte* data = nullptr;
        /// How many objects there are to destroy.
        std::uint32_t constructed = 0;

        bool holds(std::uint32_t row) const;
        const void* at(std::uint32_t row) const { return data ? data + std::size_t{type->size} * row : nullptr; }
    };
    struct Page {
        std::vector<Entity> entities;
        std::vector<Array> arrays;
    };

    WorldCopy() = default;
    void copy_page(const detail::Page& from, Page& to, FunctionRef<bool(const ComponentType&)> wanted);

    detail::EntityTable entities_;
    std::vector<Page> pages_;
    /// One block holds all the arrays, so that the system can hand it over in huge pages.
    std::byte* memory_ = nullptr;
    std::size_t capacity_ = 0, used_ = 0;
};

}  // namespace tactus
