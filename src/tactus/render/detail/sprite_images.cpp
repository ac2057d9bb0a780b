#include <tactus/render/detail/sprite_images.hpp>

namespace tactus::render {
namespace {

/// An effect is needed again without warning, so images that nothing shows stay while all are within this.
constexpr std::uint64_t kept_texels = 16U << 20;
constexpr std::uint64_t idle_frames = 256;

}  // namespace

void SpriteImages::begin_frame(Assets& assets, const RenderSettings& settings) {
    assets_ = &assets;
    waits_ = settings.wait_for_models;
    budget_ = {};
    if (!waits_) budget_ = {settings.upload_bytes_per_frame, settings.upload_time_per_frame};
    if (++frame_ % idle_frames == 0) release_idle();
}

void SpriteImages::release_idle() {
    std::uint64_t texels = 0;
    for (const auto& [path, entry] : entries_) {
        if (const ImageData* image = entry.asset.get()) texels += std::uint64_t{image->width} * image->height;
    }
    if (texels <= kept_texels) return;
    std::erase_if(entries_, [&](const auto& known) { return known.second.last_frame + idle_frames < frame_; });
}

const ImageUpload* SpriteImages::find(std::string_view path) {
    auto known = entries_.find(path);
    if (known == entries_.end()) known = entries_.emplace(path, Entry{assets_->image(path).without_waiting()}).first;
    Entry& entry = known->second;
    if (std::exchange(entry.last_frame, frame_) != frame_) {
        if (waits_) assets_->wait(assets_->image(path));
        update(entry);
    }
    return entry.shown ? &*entry.shown : nullptr;
}

void SpriteImages::update(Entry& entry) {
    const ImageData* image = entry.asset.get();
    if (!image) return;
    if (entry.version != entry.asset.version()) {
        if (budget_.next_piece() == 0) return;
        entry.version = entry.asset.version();
        entry.arriving.emplace(device_, "sprite image", *image, ImageUpload::Reads::light);
    }
    if (!entry.arriving) return;
    entry.arriving->advance(device_, *image, budget_);
    if (entry.arriving->complete()) entry.shown = std::exchange(entry.arriving, std::nullopt);
}

const gpu::Texture& SpriteImages::blank() {
    if (!blank_.handle) blank_ = device_.texture("no image", {.size = {1, 1}, .usage = WGPUTextureUsage_CopyDst});
    return blank_;
}

}  // namespace tactus::render
