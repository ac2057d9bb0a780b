#pragma once

#include <memory>

#include <tactus/core/error.hpp>

namespace tactus {

class World;

/// The whole of a world at one moment, in memory: entities under their ids, copyable resources, unread events, game
/// time, and whatever was given to `World::add_to_snapshots`, such as physics. The simulation goes on from it exactly.
/// Neither call is for a tick, a query or a hook.
class Snapshot {
public:
    /// Fails, naming the component and an entity, if one can be neither copied nor cloned.
    static Result<Snapshot> take(World& world);
    /// Into the world that it was taken from, as often as wanted. No hook runs, and every component counts as changed.
    /// Ids that were handed out since are handed out again, so forget them.
    void restore(World& world) const;

    Snapshot(Snapshot&& other) noexcept;
    Snapshot& operator=(Snapshot&& other) noexcept;
    ~Snapshot();

private:
    struct Contents;
    explicit Snapshot(std::unique_ptr<Contents> contents);
    std::unique_ptr<Contents> contents_;
};

}  // namespace tactus
