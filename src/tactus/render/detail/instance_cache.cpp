#include <algorithm>
#include <bit>
#include <cstring>

#include <tactus/core/workers.hpp>
#include <tactus/frame/quality.hpp>
#include <tactus/render/camera_textures.hpp>
#include <tactus/render/decal.hpp>
#include <tactus/render/detail/instance_cache.hpp>

namespace tactus::render {
namespace {

/// The half float nearest to `value`, which is first brought between 0 and the largest one.
std::uint32_t to_half(float value) {
    // The scaling moves the exponent to where a half has it, and gives subnormals for free.
    const float scaled = (value > 0 ? std::min(value, 65504.0F) : 0) * 0x1p-112F;
    return (std::bit_cast<std::uint32_t>(scaled) + 0x1000) >> 13;
}

std::array<std::uint32_t, 4> pack(const Material& material) {
    const auto finish = [](float value) {
        return value >= 0 ? (static_cast<std::uint32_t>(std::min(value, 1.0F) * 508) + 1) / 2 : 255;
    };
    const auto pair = [](float low, float high) { return to_half(low) | to_half(high) << 16; };
    return {pair(material.colour.r, material.colour.g), pair(material.colour.b, material.opacity),
            pair(material.emission.r, material.emission.g),
            to_half(material.emission.b) | finish(material.roughness) << 16 | finish(material.metallic) << 24};
}

RowMask within(const PageView& page, RowMask rows) {
    if (page.size() < page_rows) rows.intersect(RowMask::first(page.size()));
    return rows;
}

/// One of `parts` equal parts of what a frame may spend.
gpu::UploadBudget budget_of(const RenderSettings& settings, InstanceCache::Pace pace, int parts) {
    constexpr std::array shares{1, 4, 16};
    const int share = shares[std::to_underlying(pace)];
    return {std::min(settings.upload_bytes_per_frame, ~std::uint64_t{0} / share) * share / parts,
            std::min(settings.upload_time_per_frame, Duration::max() / share) * share / parts};
}

}  // namespace

bool allows_history(const RenderSettings& settings, const Gpu& gpu) {
    using enum RenderSettings::AntiAliasing;
    return settings.anti_aliasing == automatic ? !gpu.is_software() : settings.anti_aliasing == temporal;
}

InstanceCache::InstanceCache(World& world)
    : world_(world),
      gpu_(world.resource<Gpu>()),
      catalogue_(world.resource<Assets>(), world.resource<ShaderFiles>(), world.resource<Log>()),
      models_(world.watch<Model>({.moves = true})),
      materials_(world.watch<Material, Model>()),
      parameters_(world.watch<ShaderParameters, Model>()),
      layers_(world.watch<RenderLayers, Model>()),
      poses_(world.watch<Pose, Model>({.moves = true})),
      deformations_(world.watch<Deformation, Model>({.moves = true})),
      continuity_(gpu_.generation(), gpu_.device().totals().skipped_frames) {
    gpu_.device().resident<GpuScene>();
}

void InstanceCache::update(FrameGraph& graph, Pace pace) {
    // The watchers keep the changes until there is something to draw on again.
    if (gpu_.size().empty()) return;
    gpu::Device& device = gpu_.device();
    GpuScene& scene = device.resident<GpuScene>();

    const std::pair continuity(gpu_.generation(), device.totals().skipped_frames);
    const bool interrupted = std::exchange(continuity_, continuity) != continuity;
    const bool tracked = std::exchange(tracks_motion_, allows_history(world_.resource<RenderSettings>(), gpu_));
    const bool sends_all = interrupted || (tracks_motion_ && !tracked);
    // Whoever keeps shadows then finds that a revision is missing.
    updates_ += interrupted ? 2 : 1;
    scene.reserve(sizes_.size());
    movers_.begin_frame();
    if (tracks_motion_) scene.previous_poses.begin_frame(graph, sends_all);

    const bool deformed = drain_changes(scene, pace);
    keep_dynamic_shadows_moving();
    if (movers_.settles_now()) settle_movers();
    if (sends_all) send_everything(scene);
    for (Page* mirror : restyled_) send_instance_data(scene, *mirror);
    finish_copies();
    if (sizes_changed_) {
        sizes_changed_ = false;
        device.write(scene.page_sizes, sizes_);
    }
    scene.poses.add_scatter_pass(graph);
    scene.instance_data.add_scatter_pass(graph);
    if (tracks_motion_) scene.previous_poses.end_frame(graph);

    list_shown_views(world_, {gpu_.size().width, gpu_.size().height}, views_);
    device.resident<CameraTextures>().follow(world_, views_);
    const ModelTable::Changes changes = update_models(scene, pace, interrupted);
    movers_.follow_models(scene.models);
    if (changes.listing) {
        for (const auto& mirror : pages_) {
            if (mirror) restyle(*mirror, RowMask::first(mirror->size));
        }
    }
    for (Page* mirror : restyled_) classify(scene, *mirror, std::exchange(mirror->restyled, {}));
    restyled_.clear();
    if (deformed || interrupted || changes.any) {
        send_deformations(scene);
    } else {
        scene.deformations.rest();
    }
    triangles_ = scene.models.triangles();
    update_traced_scene(pace);
}

void InstanceCache::update_traced_scene(Pace pace) {
    auto& traced = gpu_.device().resident<TracedScene>();
    if (!world_.resource<Picture>().bounce_light) return traced.clear();
    const RenderSettings& settings = world_.resource<RenderSettings>();
    gpu::UploadBudget budget = settings.wait_for_models ? gpu::UploadBudget() : budget_of(settings, pace, 2);
    traced.update(world_, views_, !movers_.changes().empty(), budget);
    // A loading screen stays until the walls keep the sky out.
    if (pace != Pace::playing && traced.pending()) ++world_.resource<RenderStats>().models_pending;
}

bool InstanceCache::drain_changes(GpuScene& scene, Pace pace) {
    bool deformed = false;
    const bool opening = pace != Pace::playing || sizes_.empty();
    models_.drain([&](const PageView& page, const RowMask& changed) {
        Page* mirror = resize(scene, page);
        if (!mirror) return;
        const RowMask rows = within(page, changed);
        deformed = deformed || page.has<Deformation>();
        resolve_models(*mirror, page, rows);
        read_flags(*mirror, page, rows);
        send_parameters(scene, *mirror, page, rows);
        constexpr std::uint32_t fewest_in_level = 64;
        review_movers(*mirror, page, rows, opening || rows.count() >= fewest_in_level);
        if (tracks_motion_) scene.previous_poses.note_rows(mirror->slot, page, rows);
    });
    deformations_.drain([&](const PageView& page, const RowMask& changed) {
        deformed = true;
        follow_owners(page, within(page, changed));
    });
    for (Watcher* watcher : {&materials_, &layers_}) {
        watcher->drain([&](const PageView& page, const RowMask& changed) {
            Page* mirror = mirror_of(page);
            if (!mirror) return;
            read_flags(*mirror, page, within(page, changed));
            review_movers(*mirror, page, within(page, changed), false);
        });
    }
    parameters_.drain([&](const PageView& page, const RowMask& changed) {
        if (const Page* mirror = mirror_of(page)) send_parameters(scene, *mirror, page, within(page, changed));
    });
    poses_.drain([&](const PageView& page, const RowMask& changed) {
        Page* mirror = mirror_of(page);
        if (!mirror) return;
        send_poses(scene, *mirror, page, within(page, changed));
        review_movers(*mirror, page, within(page, changed), false);
    });
    return deformed;
}

ModelTable::Changes InstanceCache::update_models(GpuScene& scene, Pace pace, bool interrupted) {
    const RenderSettings& settings = world_.resource<RenderSettings>();
    auto& assets = world_.resource<Assets>();
    auto& shader_files = world_.resource<ShaderFiles>();
    auto& stats = world_.resource<RenderStats>();
    catalogue_.forget_unused(settings.linger_frames);
    if (settings.wait_for_models) {
        assets.wait_all();
        shader_files.wait_all();
    }
    catalogue_.follow_shaders(gpu_.shaders());
    if (!settings.wait_for_models) gpu_.device().resident<GeneralMeshPipelines>().request_all(tracks_motion_);

    gpu::UploadBudget limited = budget_of(settings, pace, 1);
    gpu::UploadBudget unlimited;
    gpu::UploadBudget& budget = settings.wait_for_models || interrupted ? unlimited : limited;
    const ModelTable::Changes changes = scene.models.update(catalogue_.entries(), budget, stats);
    // These are asked for now, so that loading frames wait for them too.
    NamedImages& named = images();
    named.begin_frame(assets, settings);
    named.panorama(world_.resource<Sky>().image);
    world_.each([&](const ProjectedDecal& decal) { named.picture(decal.image); });
    stats.models_pending += named.pending();
    // A frame that waits gains nothing by having things early.
    stats.models_preloading =
        settings.wait_for_models ? 0 : scene.store.preload(assets, scene.kinds, settings.preload_bytes, limited);
    stream_textures(scene, budget);
    scene.kinds.update(shader_files, tracks_motion_, settings.wait_for_models);
    // What the lanes allocate for a new model takes a few frames too.
    constexpr int frames_to_settle = 4;
    const bool arriving =
        changes.any || named.pending() > 0 || stats.textures_pending > 0 || gpu_.device().pipelines_pending() > 0;
    unsettled_frames_ = arriving && !settings.wait_for_models ? frames_to_settle : std::max(unsettled_frames_ - 1, 0);
    return changes;
}

void InstanceCache::stream_textures(GpuScene& scene, gpu::UploadBudget& budget) {
    using enum RenderSettings::Compression;
    const RenderSettings::Compression choice = world_.resource<RenderSettings>().compression;
    const TextureStreamer::Limits limits{
        world_.resource<Quality>().settings().gpu_bytes_limit,
        gpu_.device().features().blocks && (choice == automatic ? !gpu_.is_software() : choice == always)};
    auto& stats = world_.resource<RenderStats>();
    gpu_.device().resident<TextureStreamer>().update(world_, views_, limits, budget, stats);
    stats.models_pending += scene.models.follow_textures();
    stats.gpu_bytes = gpu_.device().totals().held_bytes;
}

InstanceCache::Page* InstanceCache::mirror_of(const PageView& page) const {
    return page.index() < pages_.size() ? pages_[page.index()].get() : nullptr;
}

InstanceCache::Page* InstanceCache::resize(GpuScene& scene, const PageView& page) {
    // The world may have given the page to other entities since the last frame.
    if (Page* old = mirror_of(page); old && page.size() > 0 && old->has_parameters != page.has<ShaderParameters>())
        shrink(*old, 0);
    Page* mirror = mirror_of(page);
    if (!mirror && page.size() > 0) mirror = add_mirror(scene, page);
    if (!mirror || mirror->size == page.size()) return mirror;
    if (page.size() < mirror->size) {
        shrink(*mirror, page.size());
    } else {
        sizes_[mirror->slot] = mirror->size = page.size();
        sizes_changed_ = true;
    }
    return mirror_of(page);
}

InstanceCache::Page* InstanceCache::add_mirror(GpuScene& scene, const PageView& page) {
    const bool has_parameters = page.has<ShaderParameters>();
    std::vector<std::uint32_t>& free = free_slots_[has_parameters];
    if (free.empty()) {
        const std::size_t slots = sizes_.size() + (has_parameters ? 2 : 1);
        if (slots > GpuScene::most_pages) {
            if (!logged_overflow_) {
                logged_overflow_ = true;
                gpu_.device().log().error("some entities are not drawn: the GPU has room for {} pages of {}",
                                          GpuScene::most_pages, page_rows);
            }
            return nullptr;
        }
        free.push_back(static_cast<std::uint32_t>(sizes_.size()));
        sizes_.resize(slots);
        scene.reserve(slots);
    }
    pages_.resize(std::max<std::size_t>(pages_.size(), page.index() + 1));
    pages_[page.index()] = std::make_unique<Page>(page.index(), free.back(), has_parameters);
    free.pop_back();
    return pages_[page.index()].get();
}

void InstanceCache::shrink(Page& mirror, std::uint32_t size) {
    for (std::uint32_t row = size; row < mirror.size; ++row) {
        catalogue_.release(mirror.model(row));
        mirror.models_and_flags[row] = 0;
        movers_.remove(mirror.slot, row);
        for (RowMask* rows : {&mirror.blended, &mirror.glowing, &mirror.dynamic_shadow}) rows->reset(row);
    }
    sizes_[mirror.slot] = mirror.size = size;
    sizes_changed_ = true;
    if (size > 0) return;
    std::erase(listed_pages_, &mirror);
    free_slots_[mirror.has_parameters].push_back(mirror.slot);
    pages_[mirror.index].reset();
}

void InstanceCache::resolve_models(Page& mirror, const PageView& page, const RowMask& rows) {
    const std::span<Model> models = world_.modify<Model>(page, rows);
    const std::span<const Deformation> shapes = page.column<Deformation>();
    rows.each([&](std::uint32_t row) {
        const ModelId before = mirror.model(row);
        const Entity owner = !shapes.empty() && shapes[row].changes_materials ? page.entities()[row] : Entity{};
        mirror.models_and_flags[row] = catalogue_.acquire(models[row], !shapes.empty(), owner);
        catalogue_.release(before);
    });
}

void InstanceCache::follow_owners(const PageView& page, const RowMask& rows) {
    Page* mirror = mirror_of(page);
    const std::span<const Deformation> shapes = page.column<Deformation>();
    if (!mirror || shapes.empty()) return;
    RowMask asking;
    rows.each([&](std::uint32_t row) {
        if (!shapes[row].changes_materials) return;
        const ModelSource* source = catalogue_.entries()[mirror->model(row)].source.get();
        if (source && !source->owner) asking.set(row);
    });
    if (!asking.any()) return;
    resolve_models(*mirror, page, asking);
    read_flags(*mirror, page, asking);
}

void InstanceCache::read_flags(Page& mirror, const PageView& page, const RowMask& rows) {
    const std::span<const Material> materials = page.column<Material>();
    const std::span<const RenderLayers> layers = page.column<RenderLayers>();
    const std::uint32_t flags = (page.has<Hidden>() ? InstanceData::hidden : 0) |
                                (page.has<CastsNoShadow>() ? InstanceData::casts_no_shadow : 0) |
                                (mirror.has_parameters ? InstanceData::has_parameters : 0) |
                                (page.has<PointLight>() || page.has<SpotLight>() ? InstanceData::has_lamp : 0);
    rows.each([&](std::uint32_t row) {
        const bool translucent = !materials.empty() && materials[row].opacity < 1;
        if (translucent) catalogue_.note_translucent(mirror.model(row));
        mirror.models_and_flags[row] = mirror.model(row) | flags | (translucent ? InstanceData::translucent : 0) |
                                       InstanceData::layers(layers.empty() ? 1 : layers[row].mask);
    });
    restyle(mirror, rows);
}

void InstanceCache::review_movers(Page& mirror, const PageView& page, const RowMask& rows, bool arriving) {
    if (page.has<Deformation>()) return movers_.keep_moving(mirror.slot, rows);
    restyle(mirror, movers_.review(mirror.slot, rows, page.column<Pose>(), mirror.models_and_flags, arriving));
}

void InstanceCache::keep_dynamic_shadows_moving() {
    for (Page* mirror : listed_pages_) {
        RowMask still = mirror->dynamic_shadow;
        still.exclude(movers_.movers(mirror->slot));
        movers_.keep_moving(mirror->slot, mirror->dynamic_shadow);
        restyle(*mirror, still);
    }
}

void InstanceCache::settle_movers() {
    for (const auto& mirror : pages_) {
        if (!mirror) continue;
        const PageView page = world_.page(mirror->index);
        if (!page.has<Deformation>())
            restyle(*mirror, movers_.settle(mirror->slot, page.column<Pose>(), mirror->models_and_flags));
    }
}

void InstanceCache::restyle(Page& mirror, const RowMask& rows) {
    if (!rows.any()) return;
    if (!mirror.restyled.any()) restyled_.push_back(&mirror);
    mirror.restyled.include(rows);
}

void InstanceCache::send_instance_data(GpuScene& scene, Page& mirror) {
    const std::span<const Material> materials = world_.page(mirror.index).column<Material>();
    const RowMask& moving = movers_.movers(mirror.slot);
    const std::array<std::uint32_t, 4> plain = pack({});
    scene.instance_data.update(
        mirror.slot, mirror.restyled, [&](std::uint32_t first, std::uint32_t count, std::byte* out) {
            for (std::uint32_t row = first; row < first + count; ++row, out += sizeof(InstanceData)) {
                mirror.models_and_flags[row] = (mirror.models_and_flags[row] & ~InstanceData::moving) |
                                               (moving.test(row) ? InstanceData::moving : 0);
                const InstanceData data{mirror.models_and_flags[row], materials.empty() ? plain : pack(materials[row])};
                std::memcpy(out, &data, sizeof(data));
            }
        });
}

void InstanceCache::send_poses(GpuScene& scene, const Page& mirror, const PageView& page, const RowMask& rows) {
    const Pose* poses = page.column<Pose>().data();
    scene.poses.update(mirror.slot, rows, [&](std::uint32_t first, std::uint32_t count, std::byte* out) {
        if (count == 1) {
            std::memcpy(out, poses + first, sizeof(Pose));
        } else {
            copies_.push_back({out, poses + first, count * sizeof(Pose)});
        }
    });
}

void InstanceCache::send_parameters(GpuScene& scene, const Page& mirror, const PageView& page, const RowMask& rows) {
    static_assert(sizeof(ShaderParameters) == sizeof(Pose));
    if (!mirror.has_parameters) return;
    const ShaderParameters* parameters = page.column<ShaderParameters>().data();
    scene.poses.update(mirror.slot + 1, rows, [&](std::uint32_t first, std::uint32_t count, std::byte* out) {
        std::memcpy(out, parameters + first, count * sizeof(ShaderParameters));
    });
}

void InstanceCache::send_deformations(GpuScene& scene) {
    deformed_pages_.clear();
    world_.each_page<Deformation, Model>([&](const PageView& page) {
        const Page* mirror = mirror_of(page);
        if (mirror)
            deformed_pages_.push_back(
                {mirror->slot, page.column<Deformation>(), page.entities(), mirror->models_and_flags.data()});
    });
    scene.deformations.upload(deformed_pages_, scene.models);
    for (const ModelCatalogue::Entry& entry : catalogue_.entries()) {
        if (!entry.source || !entry.source->owner) continue;
        const Deformation* shape = std::as_const(world_).find<Deformation>(entry.source->owner);
        if (shape && suits(*shape, scene.models.row(entry.source->id)))
            scene.models.animate_materials(entry.source->id, shape->rows);
    }
}

void InstanceCache::finish_copies() {
    const auto copy = [&](std::size_t index) {
        std::memcpy(copies_[index].to, copies_[index].from, copies_[index].bytes);
    };
    constexpr std::size_t fewest_to_share = 16;
    if (copies_.size() >= fewest_to_share) {
        world_.resource<Workers>().parallel_for(copies_.size(), copy);
    } else {
        for (std::size_t index = 0; index < copies_.size(); ++index) copy(index);
    }
    copies_.clear();
}

void InstanceCache::send_everything(GpuScene& scene) {
    for (const auto& mirror : pages_) {
        if (!mirror) continue;
        const PageView page = world_.page(mirror->index);
        restyle(*mirror, RowMask::first(page.size()));
        if (tracks_motion_) scene.previous_poses.note_rows(mirror->slot, page, RowMask::first(page.size()));
        send_poses(scene, *mirror, page, RowMask::first(page.size()));
        send_parameters(scene, *mirror, page, RowMask::first(page.size()));
    }
    sizes_changed_ = true;
}

void InstanceCache::classify(const GpuScene& scene, Page& mirror, const RowMask& rows) {
    rows.each([&](std::uint32_t row) {
        const ModelTable::Row& model = scene.models.row(mirror.model(row));
        mirror.blended.assign(
            row, (mirror.models_and_flags[row] & InstanceData::translucent) != 0 || model.has_blended_parts);
        mirror.glowing.assign(row, !model.lights.empty());
        mirror.dynamic_shadow.assign(row, model.hooks.any());
    });
    if (!mirror.blended.any() && !mirror.glowing.any() && !mirror.dynamic_shadow.any()) {
        std::erase(listed_pages_, &mirror);
    } else if (!std::ranges::contains(listed_pages_, &mirror)) {
        listed_pages_.push_back(&mirror);
    }
}

}  // namespace tactus::render
