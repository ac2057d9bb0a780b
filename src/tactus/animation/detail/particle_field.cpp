#include <algorithm>
#include <bit>
#include <cmath>

#include <tactus/animation/detail/particle_field.hpp>

namespace tactus::animation {
namespace {

/// Memory for more batches than this is given back once no particle is left.
constexpr std::size_t idle_pages = 8;
/// Room grows by half, but by no more than this at once.
constexpr std::size_t most_new_pages = 8;
/// A float that counts a batch's age still takes a frame's time at this many seconds.
constexpr float longest_life = 10'000;
/// In a trail at the best level.
constexpr float most_trail_segments = 8;

/// 0 for what is not a number.
float not_negative(float number) { return number > 0 ? number : 0; }

}  // namespace

std::uint32_t ParticleField::random_bits() {
    state_.random = state_.random * 6364136223846793005 + 1442695040888963407;
    return static_cast<std::uint32_t>(state_.random >> 32);
}

std::uint32_t ParticleField::Life::alive_at(float age) const {
    const float ranks_left = std::clamp((last_death - age) * deaths_per_second, 0.0F, count);
    const auto whole = static_cast<std::uint32_t>(ranks_left);
    return static_cast<float>(whole) < ranks_left ? whole + 1 : whole;
}

void ParticleField::age(float seconds) {
    std::size_t kept = 0;
    std::uint32_t end = 0;
    double demand = 0;
    for (std::size_t index = 0; index < state_.lives.size(); ++index) {
        const Life life = state_.lives[index];
        const ParticleBatches::Live live = state_.live[index];
        const std::uint32_t alive = life.alive_at(live.age_seconds + seconds);
        if (alive == 0) {
            free_slot(live.slot);
            continue;
        }
        end += alive;
        demand += static_cast<float>(alive) * life.stands_for;
        state_.lives[kept] = life;
        state_.live[kept++] = {end, live.slot, live.age_seconds + seconds};
    }
    state_.lives.resize(kept);
    state_.live.resize(kept);
    state_.demand = demand;
    if (kept == 0 && state_.pages.size() > idle_pages) state_ = {.random = state_.random};
}

ParticleBatch& ParticleField::take_slot() {
    constexpr std::uint32_t page_size = ParticleBatches::slots_per_page;
    if (state_.free_slots.empty()) {
        const auto added = static_cast<std::uint32_t>(std::min(1 + state_.pages.size() / 2, most_new_pages));
        for (std::uint32_t page = 0; page < added; ++page) state_.pages.emplace_back(page_size);
        const auto slots = static_cast<std::uint32_t>(state_.pages.size()) * page_size;
        // So that only a frame that needs more pages allocates.
        state_.free_slots.reserve(std::bit_ceil(slots));
        state_.live.reserve(std::bit_ceil(slots));
        state_.lives.reserve(std::bit_ceil(slots));
        for (std::uint32_t i = 1; i <= added * page_size; ++i) state_.free_slots.push_back(slots - i);
    }
    const std::uint32_t slot = state_.free_slots.back();
    state_.free_slots.pop_back();
    ParticleBatch& batch = state_.pages[slot / page_size][slot % page_size];
    batch.slot = slot;
    return batch;
}

void ParticleField::free_slot(std::uint32_t slot) {
    constexpr std::uint32_t page_size = ParticleBatches::slots_per_page;
    const ParticleBatch& batch = state_.pages[slot / page_size][slot % page_size];
    state_.free_slots.push_back(slot);
    state_.batches_that_trail -= batch.trail_seconds > 0 ? 1 : 0;
    state_.batches_that_hide -= batch.glow < 1 ? 1 : 0;
    if (batch.image == ParticleBatch::no_image) return;
    --state_.image_users[batch.image];
    if (state_.image_users[batch.image] == 0) state_.images[batch.image].clear();
}

std::uint32_t ParticleField::take_image(const std::string& path) {
    if (path.empty()) return ParticleBatch::no_image;
    std::vector<std::string>& images = state_.images;
    auto found = std::ranges::find(images, path);
    if (found == images.end()) {
        found = std::ranges::find(images, std::string_view());
        if (found == images.end()) found = images.emplace(images.end());
        *found = path;
        state_.image_users.resize(images.size());
    }
    const auto image = static_cast<std::uint32_t>(found - images.begin());
    ++state_.image_users[image];
    return image;
}

void ParticleField::emit(const ParticleView::Source& source, const ParticleView& view, float density) {
    const ParticleStyle& style = *source.style;
    const std::size_t limit = std::min<std::size_t>(view.limit, ParticleBatches::most_particles);
    if (!(source.count > 0) || !(style.lifetime_seconds > 0) || size() >= limit ||
        state_.live.size() == ParticleBatches::most_batches) {
        return;
    }
    // Rounding at random keeps the rate right with nothing to remember between frames. No burst vanishes.
    const float wanted = std::max(source.count * density + random(), source.spread ? 0.0F : 1.0F);
    if (wanted < 1) return;
    const auto count =
        static_cast<float>(static_cast<std::uint32_t>(std::min(wanted, static_cast<float>(limit - size()))));
    const float lifetime = std::min(style.lifetime_seconds, longest_life), spread = source.spread ? view.seconds : 0;
    const float variety = std::min(not_negative(style.variety), 1.0F);
    const float phase = random(), deaths_per_second = count / std::max(2 * lifetime * variety + spread, 1e-6F);
    const Life life{lifetime * (1 + variety) - phase / deaths_per_second, deaths_per_second, count, 1 / density};
    const std::uint32_t alive = life.alive_at(0);
    if (alive == 0) return;

    const float growth = 0.5F / std::sqrt(std::sqrt(density));
    ParticleBatch& batch = take_slot();
    batch = {.pose = source.pose,
             .velocity = style.velocity,
             .scatter = style.scatter,
             .acceleration = style.acceleration,
             .drag = not_negative(style.drag),
             .colour = style.colour,
             .end_colour = style.end_colour,
             .start_radius = style.radius,
             .radius = style.size * growth,
             .end_radius = style.end_size * growth,
             .glow = std::min(not_negative(style.glow), 1.0F),
             .variety = variety,
             .lifetime_seconds = lifetime,
             .spread_seconds = spread,
             .count = count,
             .phase = phase,
             .softness = not_negative(style.softness),
             .trail_seconds = not_negative(style.trail_seconds),
             .spin = style.spin,
             .tilt = style.tilt,
             .image = take_image(style.image),
             .pixel_art = style.pixel_art ? 1U : 0U,
             .seed = random_bits(),
             .flip_book = style.flip_book.within_grid(),
             .slot = batch.slot};
    state_.live.push_back({static_cast<std::uint32_t>(size()) + alive, batch.slot, 0});
    state_.lives.push_back(life);
    state_.demand += static_cast<float>(alive) * life.stands_for;
    state_.batches_that_trail += batch.trail_seconds > 0 ? 1 : 0;
    state_.batches_that_hide += batch.glow < 1 ? 1 : 0;
}

ParticleBatches ParticleField::advance(const ParticleView& view, float density) {
    age(view.seconds);
    const std::size_t older = state_.live.size();
    for (const ParticleView::Source& source : view.sources) emit(source, view, density);
    const auto segments = static_cast<std::uint32_t>(std::ceil(most_trail_segments * std::sqrt(density)));
    return {.pages = state_.pages,
            .live = state_.live,
            .born = state_.live.size() - older,
            .revision = ++revision_,
            .images = state_.images,
            .trail_segments = state_.batches_that_trail > 0 ? segments : 0,
            .needs_sorting = state_.batches_that_hide > 0};
}

Restorer ParticleField::save() {
    return [this, saved = state_] {
        state_ = saved;
        ++revision_;
    };
}

}  // namespace tactus::animation
