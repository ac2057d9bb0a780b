#pragma once

namespace tactus {

class World;

/// A bundle of resources, systems, agents and phase hooks. Add one with `Schedule::add_plugin`.
class Plugin {
public:
    virtual ~Plugin() = default;
    virtual void install(World& world) = 0;
    /// After `App::shutdown`, newest plugin first.
    virtual void shutdown(World& /*world*/) {}
};

}  // namespace tactus
