#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include <tactus/animation/detail/particle_field.hpp>

namespace tactus::animation {

float ParticleField::random() {
    random_state_ = random_state_ * 6364136223846793005 + 1442695040888963407;
    return static_cast<float>(random_state_ >> 40) * 0x1p-24F;
}

Vec3 ParticleField::random_in_ball() {
    for (;;) {
        const Vec3 point = Vec3{random(), random(), random()} * 2.0F - 1.0F;
        if (glm::dot(point, point) <= 1) return point;
    }
}

void ParticleField::emit(const ParticleView::Source& source, const ParticleView& view, float density) {
    const ParticleStyle& style = *source.style;
    if (!(source.count > 0) || !(style.lifetime_seconds > 0) || particles_.size() >= view.limit) return;
    // Rounding at random keeps the rate right with nothing to remember between frames. No burst vanishes.
    const float wanted = std::max(source.count * density + random(), source.spread ? 0.0F : 1.0F);
    const auto count = static_cast<std::size_t>(std::min(wanted, static_cast<float>(view.limit - particles_.size())));
    const float growth = std::pow(density, -0.25F) / 2, variety = std::clamp(style.variety, 0.0F, 1.0F);
    const auto varied = [&] { return 1 + variety * (2 * random() - 1); };
    for (std::size_t born = 0; born < count; ++born) {
        const float size = varied() * growth;
        particles_.push_back({.origin = source.pose.point(random_in_ball() * style.radius),
                              .velocity = source.pose.direction(style.velocity + random_in_ball() * style.scatter),
                              .acceleration = style.acceleration,
                              .drag = style.drag,
                              .age = source.spread ? random() * view.seconds : 0,
                              .lifetime = style.lifetime_seconds * varied(),
                              .radius = style.size * size,
                              .end_radius = style.end_size * size,
                              .glow = style.glow,
                              .stands_for = 1 / density,
                              .colour = style.colour,
                              .end_colour = style.end_colour});
    }
}

void ParticleField::advance(const ParticleView& view, float density) {
    for (Particle& particle : particles_) particle.age += view.seconds;
    for (const ParticleView::Source& source : view.sources) emit(source, view, density);
    std::erase_if(particles_, [](const Particle& particle) { return !(particle.age < particle.lifetime); });
    demand_ = 0;
    for (const Particle& particle : particles_) demand_ += particle.stands_for;
}

Sprite ParticleField::Particle::sprite() const {
    // How far a unit of starting velocity, and one of acceleration, have carried it against the drag.
    float coasted = age, pushed = age * age / 2;
    if (drag * age > 1e-3F) {
        coasted = -std::expm1(-drag * age) / drag;
        pushed = (age - coasted) / drag;
    }
    const float life = age / lifetime;
    return {origin + velocity * coasted + acceleration * pushed, glm::mix(radius, end_radius, life),
            glm::mix(colour, end_colour, life), glow};
}

void ParticleField::list(Vec3 eye, std::vector<Sprite>& sprites) {
    // A counting sort on the top bits of the squared distance, which tell distances apart to about a hundredth.
    constexpr std::uint32_t buckets = 1024, nearest = std::bit_cast<std::uint32_t>(0x1p-8F) >> 18;
    const auto bucket_of = [&](const Sprite& sprite) {
        const Vec3 offset = sprite.position - eye;
        const std::uint32_t bits = std::bit_cast<std::uint32_t>(glm::dot(offset, offset)) >> 18;
        return buckets - 1 - (std::clamp(bits, nearest, nearest + buckets - 1) - nearest);
    };
    std::array<std::uint32_t, buckets> places{};
    unsorted_.clear();
    unsorted_.reserve(particles_.capacity());
    sprites.reserve(particles_.capacity());
    for (const Particle& particle : particles_) ++places[bucket_of(unsorted_.emplace_back(particle.sprite()))];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    sprites.resize(unsorted_.size());
    for (const Sprite& sprite : unsorted_) sprites[places[bucket_of(sprite)]++] = sprite;
}

}  // namespace tactus::animation
