#pragma once

#include <tactus/ecs/detail/checkpointer.hpp>
#include <tactus/ecs/state_part.hpp>

namespace tactus::detail {

class Rollback;

struct Moment {
    const Rollback* owner;
    std::uint64_t tick, ticks_run;
    Checkpoint checkpoint;
    std::vector<Restorer> parts;
};

/// Of those of the engine's plugins that the world has. The open scene's is apart.
std::vector<StatePart> engine_parts(World& world);

/// The parts that make up a simulation's state, and the taking and restoring of them all.
class Rollback {
public:
    explicit Rollback(World& world);

    std::shared_ptr<const Moment> capture();
    void restore(const Moment& moment);
    /// As EventStream::MayTick.
    bool may_tick(std::string_view system) const;

    Checkpointer checkpointer;
    std::vector<StatePart> parts;
    /// Reading it changes cosmetic entities, which cannot be taken back, so it comes after all else has been checked.
    std::optional<StatePart> scene;

private:
    World& world_;
};

}  // namespace tactus::detail
