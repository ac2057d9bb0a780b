// The wall between the simulation and all that differs from run to run.
#include <algorithm>

#include <tactus/core/log.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus {
namespace {

AccessScope::State without_wall(AccessScope::State scope) {
    scope.walled_in = nullptr;
    return scope;
}

}  // namespace

detail::BeyondWall::BeyondWall() : AccessScope(without_wall(current())) {}

void detail::check_wall(std::string_view what, std::string_view remedy) {
    const AccessScope::State scope = AccessScope::current();
    if (scope.walled_in) scope.walled_in->report_breach(scope.system, what, remedy);
}

void World::check_cosmetic_read(Entity entity, std::string_view (*component)()) {
    if (!entity || !AccessScope::current().walled_in) return;
    detail::check_wall(text("the {} of {}, a cosmetic one", component(), to_string(entity)),
                       "spawn that entity with Simulated{}, or send an event and deal with it in a frame");
}

void World::report_breach(std::string_view system, std::string_view what, std::string_view remedy) const {
    const std::string message =
        text("the system '{}' reads {} in a tick, and that differs from run to run: {}", system, what, remedy);
    if (strict_wall) throw Misuse(message);
    const std::scoped_lock lock(self().settling_mutex_);
    std::string breach = text("{} {}", system, remedy);
    if (std::ranges::contains(named_breaches_, breach)) return;
    self().named_breaches_.push_back(std::move(breach));
    services_.get<Log>().warning("{}", message);
}

}  // namespace tactus
