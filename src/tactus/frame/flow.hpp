#pragma once

namespace tactus {

class World;

/// Projects a read-only View of the world onto the bus, before the agents of its phase run.
template <class ViewType>
class Flow {
public:
    using View = ViewType;

    virtual ~Flow() = default;
    /// Once, before the first frame: the place to start watchers.
    virtual void initialize(const World& /*world*/) {}
    /// The result must last until the end of the frame or tick. It may run on a worker, beside other readers of the
    /// world.
    virtual const View& project(const World& world) = 0;
};

}  // namespace tactus
