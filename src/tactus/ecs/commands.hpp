#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include <tactus/ecs/entity.hpp>

namespace tactus {

class World;

/// Changes to the world that wait for a moment when nothing else is using it, and then apply in order.
/// Those for an entity that is gone by then are dropped. The buffer keeps its memory.
class Commands {
public:
    Commands() = default;
    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;
    ~Commands();

    /// The entity gets its id when the command applies. Use `run` when the id is needed.
    template <class... Ts>
    void spawn(Ts... components) {
        run([... components = std::move(components)](auto& world) mutable { world.spawn(std::move(components)...); });
    }
    void despawn(Entity entity);

    template <class T>
    void add(Entity entity, T component) {
        run([entity, component = std::move(component)](auto& world) mutable {
            if (world.alive(entity)) world.add(entity, std::move(component));
        });
    }
    template <class T>
    void remove(Entity entity) {
        run([entity](auto& world) { world.template remove<T>(entity); });
    }
    template <class Event>
    void send(Event event) {
        run([event = std::move(event)](auto& world) mutable { world.send(std::move(event)); });
    }

    /// Queues `function(world)`.
    template <class Function>
    void run(Function function) {
        const auto call = [](void* stored, World* world) {
            Function taken = std::move(*static_cast<Function*>(stored));
            static_cast<Function*>(stored)->~Function();
            if (world) taken(*world);
        };
        new (push(call, sizeof(Function), alignof(Function))) Function(std::move(function));
    }

    bool empty() const { return commands_.empty(); }

    /// Applies everything, what the commands themselves queue here included. If some throw, the others still
    /// apply, and the first exception is rethrown.
    void apply(World& world);

    /// Empty buffers for `count` threads to fill. They apply at this point, in their order.
    std::span<const std::unique_ptr<Commands>> fork(std::size_t count);

private:
    /// Destroys the stored function, after calling it if there is a world.
    using Call = void (*)(void* stored, World* world);
    struct Command {
        Call call;
        void* stored;
    };

    void* push(Call call, std::size_t size, std::size_t alignment);

    std::vector<Command> commands_;
    std::vector<std::vector<std::byte>> blocks_;
    std::size_t block_ = 0, block_used_ = 0;
    std::vector<std::unique_ptr<Commands>> branches_;
    std::size_t branches_used_ = 0;
    bool applying_ = false;
};

}  // namespace tactus
