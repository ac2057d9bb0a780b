#include <algorithm>
#include <cstring>

#include <tactus/render/detail/mesh_pipelines.hpp>
#include <tactus/render/detail/particle_pass.hpp>

namespace tactus::render {
namespace {

static_assert(sizeof(ParticleBatch) == 208 && sizeof(ParticleBatches::Live) == 12, "as in particle_batch.wgsl");

/// As in particle_sort.wgsl: the threads of a workgroup, and the values of a digit.
constexpr std::uint32_t sort_group = 256;
/// Of `Shown` in particle_motion.wgsl, and of a key with its particle.
constexpr std::uint64_t shown_bytes = 16, order_bytes = 8;

/// `Counts` in particle_batch.wgsl.
struct ParticleCounts {
    std::uint32_t particles, batches, born, shift;
};

gpu::Buffer particle_buffer(gpu::Device& device, const char* name) {
    return device.buffer(name, WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, 64U << 10);
}

const gpu::Pipeline& sort_pipeline(gpu::Device& device, const char* entry) {
    using enum gpu::Slot;
    return device.request_pipeline({.shaders = {"tactus/particle_sort.wgsl"},
                                    .groups = {{uniform, storage, writable_storage, writable_storage}},
                                    .compute = entry});
}

}  // namespace

ParticlePass::Parts::Parts(gpu::Device& device)
    : scatter_births(
          device.request_pipeline({.shaders = {"tactus/particle_births.wgsl"},
                                   .groups = {{gpu::Slot::uniform, gpu::Slot::storage, gpu::Slot::writable_storage}},
                                   .compute = "scatter_births"})),
      light(device.request_pipeline({.shaders = {"tactus/particle_light.wgsl"},
                                     .groups = {{gpu::Slot::uniform, gpu::Slot::uniform},
                                                {gpu::Slot::uniform, gpu::Slot::storage, gpu::Slot::storage},
                                                {gpu::Slot::writable_storage, gpu::Slot::writable_storage},
                                                lighting_layout(gpu::Slot::storage)},
                                     .constants = {{"general_pipeline", true}},
                                     .compute = "light_particles"})),
      count(sort_pipeline(device, "count")),
      scan(sort_pipeline(device, "scan")),
      scatter(sort_pipeline(device, "scatter")),
      draw(device.request_pipeline(
          {.shaders = {"tactus/particles.wgsl"},
           .groups = {VeiledGroup::layout(),
                      {gpu::Slot::uniform, gpu::Slot::vertex_storage, gpu::Slot::vertex_storage,
                       gpu::Slot::vertex_storage, gpu::Slot::vertex_storage, gpu::Slot::sampler, gpu::Slot::depth},
                      gpu::GroupLayout(images_per_draw, gpu::Slot::texture)},
           .topology = WGPUPrimitiveTopology_TriangleStrip,
           .colour = SceneTargets::colour_format,
           .blend = gpu::Blend::over,
           .depth = SceneTargets::depth_format})),
      batches(particle_buffer(device, "particle batches")),
      born(particle_buffer(device, "new particle batches")),
      live(particle_buffer(device, "live particle batches")),
      shown(particle_buffer(device, "lit particles")),
      digit_counts(particle_buffer(device, "particle digits")),
      order{particle_buffer(device, "particle order"), particle_buffer(device, "particle order")},
      uniforms(device) {}

bool ParticlePass::Parts::ready() const {
    return std::ranges::all_of(std::array{&scatter_births, &light, &count, &scan, &scatter, &draw},
                               &gpu::Pipeline::valid);
}

void ParticlePass::prepare() {
    if (!parts_) parts_.emplace(device_);
}

void ParticlePass::upload(FrameGraph& graph, const ParticleBatches* batches, NamedImages& images, bool waits) {
    particles_ = 0;
    if (!batches) return;
    prepare();
    Parts& parts = *parts_;
    if (waits && !parts.ready()) device_.wait_for_pipelines();
    parts.uniforms.restart();
    const auto counts = [&](std::uint32_t shift) {
        return parts.uniforms.add(ParticleCounts{batches->particles(), static_cast<std::uint32_t>(batches->live.size()),
                                                 static_cast<std::uint32_t>(batches->born), shift});
    };
    counts_ = {counts(0), counts(8)};
    list_draws(*batches, images);
    if (!parts.ready()) return;

    particles_ = batches->particles();
    vertices_ = batches->trail_segments == 0 ? 4 : 2 * (batches->trail_segments + 3);
    sorts_ = batches->needs_sorting;
    owner_ = batches->owner;
    upload_batches(graph, *batches);
    device_.grow(parts.live, batches->live.size_bytes());
    device_.write(parts.live, batches->live);
    device_.grow(parts.shown, particles_ * shown_bytes);
    for (gpu::Buffer& order : parts.order) device_.grow(order, particles_ * order_bytes);
    device_.grow(parts.digit_counts, std::uint64_t{gpu::workgroups(particles_, sort_group)} * sort_group * 4);
}

void ParticlePass::upload_batches(FrameGraph& graph, const ParticleBatches& batches) {
    Parts& parts = *parts_;
    constexpr std::uint64_t page = ParticleBatches::slots_per_page;
    const std::uint64_t skipped_frames = device_.totals().skipped_frames;
    const bool up_to_date = batches.revision == revision_ + 1 && skipped_frames == skipped_frames_;
    revision_ = batches.revision;
    skipped_frames_ = skipped_frames;
    device_.grow(parts.batches, batches.pages.size() * page * sizeof(ParticleBatch), up_to_date);
    if (!up_to_date) {
        for (std::size_t index = 0; index < batches.pages.size(); ++index)
            device_.write(parts.batches, batches.pages[index], index * page);
        return;
    }
    if (batches.born == 0) return;

    // They go up in one piece, since their slots lie anywhere.
    device_.grow(parts.born, batches.born * sizeof(ParticleBatch));
    std::byte* staged = device_.stage(parts.born, 0, batches.born * sizeof(ParticleBatch)).data();
    for (const ParticleBatches::Live& live : batches.live.last(batches.born)) {
        std::memcpy(staged, &batches.in_slot(live.slot), sizeof(ParticleBatch));
        staged += sizeof(ParticleBatch);
    }
    graph.compute("particle births", owner_)
        .at({})
        .modifies(parts.batches)
        .keep()
        .record([this, born = batches.born](gpu::ComputeEncoder& pass) {
            pass.set_pipeline(parts_->scatter_births);
            pass.bind(0, {counts_[0], parts_->born, parts_->batches});
            pass.dispatch(gpu::workgroups(born, 64));
        });
}

void ParticlePass::list_draws(const ParticleBatches& batches, NamedImages& images) {
    /// `Draw` in particles.wgsl.
    struct Block {
        std::array<Vec4, images_per_draw> sizes{};
        std::uint32_t first_image = 0, trail_segments = 0;
        std::array<std::uint32_t, 2> padding{};
    };
    draws_.clear();
    // The first draw also has the particles with no image.
    for (std::size_t first = 0; first == 0 || first < batches.images.size(); first += images_per_draw) {
        Block block{.first_image = static_cast<std::uint32_t>(first), .trail_segments = batches.trail_segments};
        Draw draw{};
        draw.images.fill(images.blank().view);
        bool needed = first == 0;
        for (std::size_t slot = 0; slot < images_per_draw && first + slot < batches.images.size(); ++slot) {
            const std::string& path = batches.images[first + slot];
            const NamedImages::Entry* named = images.picture(path);
            const ImageUpload* image = named ? named->image.shown() : nullptr;
            if (!image) continue;
            block.sizes[slot] = {to_vec(image->texture().description.size), 0, 0};
            draw.images[slot] = image->texture().view;
            needed = true;
        }
        if (!needed) continue;
        draw.block = parts_->uniforms.add(block);
        draws_.push_back(draw);
    }
}

void ParticlePass::sort(gpu::ComputeEncoder& pass) const {
    const Parts& parts = *parts_;
    const std::uint32_t groups = gpu::workgroups(particles_, sort_group);
    for (std::size_t digit = 0; digit < 2; ++digit) {
        for (const gpu::Pipeline* step : {&parts.count, &parts.scan, &parts.scatter}) {
            pass.set_pipeline(*step);
            pass.bind(0, {counts_[digit], parts.order[digit], parts.order[1 - digit], parts.digit_counts});
            pass.dispatch(step == &parts.scan ? 1 : groups);
        }
    }
}

void ParticlePass::add(FrameGraph& graph, const LitView& lit) const {
    if (particles_ == 0) return;
    const Parts& parts = *parts_;
    const gpu::Place place = lit.targets.at(gpu::Stage::transparent);
    lit.reading_light(graph.compute("particle lighting", owner_))
        .at(place)
        .reads(parts.batches)
        .writes(parts.shown)
        .writes(parts.order[0])
        .record([this, group = lit.group, lighting = lit.lighting](gpu::ComputeEncoder& pass) {
            pass.set_pipeline(parts_->light);
            group.bind(pass);
            pass.bind(1, {counts_[0], parts_->batches, parts_->live});
            pass.bind(2, {parts_->shown, parts_->order[0]});
            pass.bind(3, *lighting);
            pass.dispatch(gpu::workgroups(particles_, 64));
        });
    if (sorts_) {
        graph.compute("particle sorting", owner_)
            .at(place)
            .modifies(parts.order[0])
            .record([this](gpu::ComputeEncoder& pass) { sort(pass); });
    }
    graph.render("particles", owner_)
        .at(place)
        .reads(parts.shown)
        .reads(parts.order[0])
        .colour(lit.targets.colour)
        .depth_test(lit.targets.depth)
        .record([this, group = lit.veiled, size = lit.targets.size,
                 depth = lit.targets.depth](gpu::RenderEncoder& pass) {
            pass.set_viewport(size);
            pass.set_pipeline(parts_->draw);
            group.bind(pass);
            for (const auto& [block, images] : draws_) {
                pass.bind(1, {block, parts_->batches, parts_->live, parts_->shown, parts_->order[0], device_.sampler(),
                              depth});
                pass.bind(2, {images[0], images[1], images[2], images[3], images[4], images[5], images[6], images[7]});
                pass.draw(vertices_, particles_);
            }
        });
}

}  // namespace tactus::render
