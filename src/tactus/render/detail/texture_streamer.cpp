#include <algorithm>

#include <tactus/render/detail/instance_cache.hpp>
#include <tactus/render/detail/texture_streamer.hpp>

namespace tactus::render {
namespace {

/// At this density every image has all its levels, whatever its model's size.
constexpr float full_density = 1e5F;
constexpr float least_density = 1e-3F;
/// Looking at this many takes a small part of a millisecond.
constexpr std::size_t rows_measured_in_frame = 4096;
/// A pool has to be too small for this many frames before an image loses a level. Sizes are measured as often.
constexpr std::uint32_t patience_frames = 32;
/// A model keeps its size until that is wrong by this factor, so that no image goes back and forth.
constexpr float size_hysteresis = 1.4F;

/// Whichever way the camera faces. One that is around it counts as twice the picture.
float pixels_across(const ShownView& view, Vec4 sphere) {
    const Camera& camera = *view.camera;
    const float distance = std::max(glm::distance(view.pose.position(), Vec3(sphere)), sphere.w);
    const float height =
        camera.projection == Camera::Projection::orthographic ? camera.height : camera.field_of_view * distance;
    return static_cast<float>(view.pixels.height) * std::fmin(2 * sphere.w / height, 2.0F);
}

}  // namespace

void TextureStreamer::follow(const std::shared_ptr<GpuModel>& model) {
    if (!model->data().images.empty()) followed_.push_back(model);
}

StreamedImage::Form TextureStreamer::form_of(const GpuModel& model, const StreamedImage& image, float density) const {
    return image.form_for(std::max(model.pixels_across, 1.0F) * density, compresses_);
}

std::uint64_t TextureStreamer::bytes_at(float density) const {
    std::uint64_t bytes = 0;
    for (const std::shared_ptr<GpuModel>& model : models_) {
        for (const StreamedImage& image : model->images()) bytes += image.bytes(form_of(*model, image, density));
    }
    return bytes;
}

void TextureStreamer::choose_density(std::uint64_t room) {
    float low = least_density, high = full_density;
    for (int halving = 0; halving < 8; ++halving) {
        const float middle = std::sqrt(low * high);
        (bytes_at(middle) <= room ? low : high) = middle;
    }
    density_ = low;
}

void TextureStreamer::update(const World& world, std::span<const ShownView> views, const Limits& limits,
                             gpu::UploadBudget& budget, RenderStats& stats) {
    compresses_ = limits.compresses;
    std::erase_if(followed_, [](const std::weak_ptr<GpuModel>& model) { return model.expired(); });
    std::uint64_t held = 0, arriving = 0;
    for (const std::weak_ptr<GpuModel>& followed : followed_) {
        std::shared_ptr<GpuModel> model = followed.lock();
        if (!model->complete()) continue;
        for (const StreamedImage& image : model->images()) {
            held += image.texture().description.bytes();
            arriving += image.arriving_bytes();
        }
        models_.push_back(std::move(model));
    }
    const std::uint64_t all = device_.totals().held_bytes, others = all - std::min(all, held + arriving);
    const std::uint64_t room = limits.device_bytes == 0
                                   ? pool_bytes
                                   : std::min(pool_bytes, limits.device_bytes - std::min(limits.device_bytes, others));
    plan(world, views, room, !budget.is_limited());
    stream(held, room, budget, stats);
    models_.clear();
}

void TextureStreamer::plan(const World& world, std::span<const ShownView> views, std::uint64_t room, bool at_once) {
    wanted_bytes_ = bytes_at(full_density);
    if (wanted_bytes_ <= room) {
        density_ = full_density;
        frames_short_ = 0;
    } else if (at_once || ++frames_short_ >= patience_frames) {
        if (at_once) next_page_ = 0;
        if (measure_models(world, views, at_once ? ~std::size_t{0} : rows_measured_in_frame)) {
            choose_density(room);
            frames_short_ = 0;
        }
    }
}

void TextureStreamer::stream(std::uint64_t held, std::uint64_t room, gpu::UploadBudget& budget, RenderStats& stats) {
    stats.texture_bytes = held;
    stats.textures_pending = 0;
    // Those that shrink make room for those that grow.
    for (const bool grows : {false, true}) {
        for (const std::shared_ptr<GpuModel>& model : models_) {
            bool reached = true;
            for (std::size_t index = 0; index < model->images().size(); ++index) {
                const StreamedImage& image = model->images()[index];
                const StreamedImage::Form form = form_of(*model, image, density_);
                const std::uint64_t now = image.texture().description.bytes(), then = image.bytes(form);
                if ((then > now) == grows && (!grows || held + then - now <= room)) {
                    model->stream(index, form, budget);
                    stats.texture_bytes += image.texture().description.bytes() - now;
                    if (grows || image.shown() == form) held += then - now;
                }
                reached = reached && image.shown() == form;
                if (grows && image.shown() != form) ++stats.textures_pending;
            }
            if (grows && reached && density_ > 0) model->is_refined = true;
        }
    }
}

bool TextureStreamer::measure_models(const World& world, std::span<const ShownView> views, std::size_t most_rows) {
    const auto& instances = world.resource<InstanceCache>();
    const ModelTable& table = instances.models();
    if (next_page_ == 0) sizes_.clear();
    sizes_.resize(table.size());
    for (std::size_t rows = 0; next_page_ < instances.page_count(); ++next_page_) {
        if (rows >= most_rows) return false;
        const std::span<const std::uint32_t> models_and_flags = instances.models_and_flags_of_page(next_page_);
        if (models_and_flags.empty()) continue;
        const std::span<const Pose> poses = world.page(static_cast<std::uint32_t>(next_page_)).column<Pose>();
        for (std::size_t row = 0; row < models_and_flags.size(); ++row) {
            const auto id = static_cast<ModelId>(models_and_flags[row]);
            const Vec4 sphere = placed_sphere(poses[row], table.row(id).sphere);
            for (const ShownView& view : views) sizes_[id] = std::max(sizes_[id], pixels_across(view, sphere));
        }
        rows += models_and_flags.size();
    }
    next_page_ = 0;

    // Several rows may show one model, each in a style of its own.
    for (const std::shared_ptr<GpuModel>& model : models_) model->pixels_measured = 0;
    for (std::size_t id = 0; id < table.size(); ++id) {
        if (GpuModel* model = table.row(static_cast<ModelId>(id)).shown.get())
            model->pixels_measured = std::max(model->pixels_measured, sizes_[id]);
    }
    for (const std::shared_ptr<GpuModel>& model : models_) {
        const auto [less, more] = std::minmax(model->pixels_across, model->pixels_measured);
        if (more > size_hysteresis * less) model->pixels_across = model->pixels_measured;
    }
    return true;
}

}  // namespace tactus::render
