#include <tactus/animation/particles.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus {

void Particles::burst(Vec3 position, unsigned count, const ParticleStyle& style) {
    if (world_->is_new_effect(type_index<Particles>(), count, style.image)) bursts_.push_back({position, count, style});
}

std::size_t Particles::alive() const {
    detail::check_wall("the number of particles", "look at it in a frame");
    return alive_;
}

}  // namespace tactus
