#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include <tactus/core/workers.hpp>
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

}  // namespace

InstanceCache::InstanceCache(World& world)
    : world_(world),
      gpu_(world.resource<Gpu>()),
      catalogue_(world.resource<Assets>(), world.resource<ShaderFiles>(), world.resource<Log>()),
      models_(world.watch<Model>({.moves = true})),
      materials_(world.watch<Material, Model>()),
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
    scene.reserve(sizes_.size());

    bool deformed = interrupted;
    deformations_.drain([&](const PageView&, const RowMask&) { deformed = true; });
    restyled_.clear();
    models_.drain([&](const PageView& page, const RowMask& changed) {
        Page* mirror = resize(scene, page);
        if (!mirror) return;
        const RowMask rows = within(page, changed);
        deformed = deformed || page.has<Deformation>();
        resolve_models(*mirror, page, rows);
        send_looks(scene, *mirror, page, rows);
    });
    materials_.drain([&](const PageView& page, const RowMask& changed) {
        if (Page* mirror = mirror_of(page)) send_looks(scene, *mirror, page, within(page, changed));
    });
    poses_.drain([&](const PageView& page, const RowMask& changed) {
        if (const Page* mirror = mirror_of(page)) send_poses(scene, *mirror, page, within(page, changed));
    });
    if (interrupted) send_everything(scene);
    finish_copies();
    if (std::exchange(sizes_changed_, false)) device.write(scene.page_sizes, sizes_);
    scene.poses.add_scatter_pass(graph);
    scene.looks.add_scatter_pass(graph);

    const ModelTable::Changes changes = update_models(scene, pace, interrupted);
    if (changes.blending) {
        restyled_.clear();
        for (const auto& mirror : pages_) {
            if (mirror) find_blended(scene, *mirror, RowMask::first(mirror->size));
        }
    }
    for (const auto& [mirror, rows] : restyled_) find_blended(scene, *mirror, rows);
    if (deformed || changes.any) send_deformations(scene);
    triangles_ = scene.models.triangles();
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
    } else {
        gpu_.device().resident<GeneralMeshPipelines>();
    }

    constexpr std::array shares{1, 4, 16};
    const int share = shares[std::to_underlying(pace)];
    gpu::UploadBudget limited(std::min(settings.upload_bytes_per_frame, ~std::uint64_t{0} / share) * share,
                              std::min(settings.upload_time_per_frame, Duration::max() / share) * share);
    gpu::UploadBudget unlimited;
    const ModelTable::Changes changes =
        scene.models.update(catalogue_.entries(), settings.wait_for_models || interrupted ? unlimited : limited, stats);
    // A frame that waits gains nothing by having things early.
    stats.models_preloading =
        settings.wait_for_models ? 0 : scene.store.preload(assets, scene.kinds, settings.preload_bytes, limited);
    scene.kinds.update(shader_files, settings.wait_for_models);
    return changes;
}

InstanceCache::Page* InstanceCache::mirror_of(const PageView& page) const {
    return page.index() < pages_.size() ? pages_[page.index()].get() : nullptr;
}

InstanceCache::Page* InstanceCache::resize(GpuScene& scene, const PageView& page) {
    Page* mirror = mirror_of(page);
    if (!mirror) {
        if (page.size() == 0) return nullptr;
        if (free_slots_.empty()) {
            if (sizes_.size() == GpuScene::most_pages) {
                if (!std::exchange(complained_, true)) {
                    gpu_.device().log().error("some entities are not drawn: the GPU has room for {} pages of {}",
                                              GpuScene::most_pages, page_rows);
                }
                return nullptr;
            }
            free_slots_.push_back(static_cast<std::uint32_t>(sizes_.size()));
            sizes_.push_back(0);
            scene.reserve(sizes_.size());
        }
        pages_.resize(std::max<std::size_t>(pages_.size(), page.index() + 1));
        mirror = (pages_[page.index()] = std::make_unique<Page>(page.index(), free_slots_.back())).get();
        free_slots_.pop_back();
    }
    if (mirror->size == page.size()) return mirror;

    for (std::uint32_t row = page.size(); row < mirror->size; ++row) {
        catalogue_.release(std::exchange(mirror->models[row], 0));
        mirror->blended.reset(row);
    }
    sizes_[mirror->slot] = mirror->size = page.size();
    sizes_changed_ = true;
    if (page.size() > 0) return mirror;
    std::erase(pages_with_blending_, mirror);
    free_slots_.push_back(mirror->slot);
    pages_[page.index()].reset();
    return nullptr;
}

void InstanceCache::resolve_models(Page& mirror, const PageView& page, const RowMask& rows) {
    const std::span<Model> models = world_.modify<Model>(page, rows);
    const bool animated = page.has<Deformation>();
    rows.each([&](std::uint32_t row) {
        catalogue_.release(std::exchange(mirror.models[row], catalogue_.acquire(models[row], animated)));
    });
}

void InstanceCache::send_looks(GpuScene& scene, Page& mirror, const PageView& page, const RowMask& rows) {
    const std::span<const Material> materials = page.column<Material>();
    const std::uint32_t flags =
        (page.has<Hidden>() ? Look::hidden : 0) | (page.has<CastsNoShadow>() ? Look::casts_no_shadow : 0);
    const std::array<std::uint32_t, 4> plain = pack({});
    scene.looks.update(mirror.slot, rows, [&](std::uint32_t first, std::uint32_t count, std::byte* out) {
        for (std::uint32_t row = first; row < first + count; ++row, out += sizeof(Look)) {
            const bool translucent = !materials.empty() && materials[row].opacity < 1;
            mirror.translucent.assign(row, translucent);
            if (translucent) catalogue_.note_translucent(mirror.models[row]);
            const Look look{mirror.models[row] | flags | (translucent ? Look::translucent : 0),
                            materials.empty() ? plain : pack(materials[row])};
            std::memcpy(out, &look, sizeof(look));
        }
    });
    restyled_.emplace_back(&mirror, rows);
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

void InstanceCache::send_deformations(GpuScene& scene) {
    deformed_pages_.clear();
    world_.each_page<Deformation, Model>([&](const PageView& page) {
        const Page* mirror = mirror_of(page);
        if (mirror) deformed_pages_.push_back({mirror->slot, page.column<Deformation>(), mirror->models.data()});
    });
    scene.deformations.upload(deformed_pages_, scene.models);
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
        send_looks(scene, *mirror, page, RowMask::first(page.size()));
        send_poses(scene, *mirror, page, RowMask::first(page.size()));
    }
    sizes_changed_ = true;
}

void InstanceCache::find_blended(const GpuScene& scene, Page& mirror, const RowMask& rows) {
    rows.each([&](std::uint32_t row) {
        mirror.blended.assign(row,
                              mirror.translucent.test(row) || scene.models.row(mirror.models[row]).has_blended_parts);
    });
    if (!mirror.blended.any()) {
        std::erase(pages_with_blending_, &mirror);
    } else if (!std::ranges::contains(pages_with_blending_, &mirror)) {
        pages_with_blending_.push_back(&mirror);
    }
}

void InstanceCache::list_blended(std::vector<BlendedInstance>& instances) const {
    for (const Page* mirror : pages_with_blending_) {
        const PageView page = world_.page(mirror->index);
        if (page.has<Hidden>()) continue;
        const std::span<const Pose> poses = page.column<Pose>();
        const std::span<const Deformation> shapes = page.column<Deformation>();
        mirror->blended.each([&](std::uint32_t row) {
            // A system may have despawned it since the update.
            if (row >= poses.size()) return;
            instances.push_back({&poses[row], mirror->slot * page_rows + row, mirror->models[row],
                                 mirror->translucent.test(row), shapes.empty() ? nullptr : &shapes[row]});
        });
    }
}

void InstanceCache::list_casters(std::vector<ShadowCaster>& casters, std::size_t most) const {
    std::size_t rows = 0;
    for (std::size_t index = 0; index < pages_.size(); ++index) rows += models_of_page(index).size();
    if (rows > most) return;
    const ModelTable& table = models();
    for (const std::unique_ptr<Page>& mirror : pages_) {
        if (!mirror || mirror->size == 0) continue;
        const PageView page = world_.page(mirror->index);
        if (page.has<Hidden>() || page.has<CastsNoShadow>()) continue;
        const std::span<const Pose> poses = page.column<Pose>();
        const std::span<const Deformation> shapes = page.column<Deformation>();
        for (std::size_t row = 0; row < std::min<std::size_t>(mirror->size, poses.size()); ++row) {
            const GpuModel* model = table.row(mirror->models[row]).shown.get();
            if (!model) continue;
            const auto add = [&](Vec4 sphere) {
                casters.push_back({placed_sphere(poses[row], sphere), mirror->models[row]});
            };
            add({model->data().bounds.centre(), glm::length(model->data().bounds.size()) / 2});
            if (!shapes.empty()) add(shapes[row].sphere);
        }
    }
}

}  // namespace tactus::render
