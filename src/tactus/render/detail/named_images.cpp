#include <tactus/render/detail/named_images.hpp>

namespace tactus::render {
namespace {

/// An effect is needed again without warning, so images that nothing shows stay while all are within this.
constexpr std::uint64_t kept_texels = 16U << 20;
constexpr std::uint64_t idle_frames = 256;

}  // namespace

void NamedImages::begin_frame(Assets& assets, const RenderSettings& settings) {
    assets_ = &assets;
    pending_ = 0;
    budget_ = {};
    if (!settings.wait_for_models) budget_ = {settings.upload_bytes_per_frame, settings.upload_time_per_frame};
    ++frame_;
    if (frame_ % idle_frames == 0) release_idle();
}

void NamedImages::release_idle() {
    std::uint64_t texels = 0;
    for (const auto& entries : entries_) {
        for (const auto& [path, entry] : entries) {
            if (const ImageData* image = entry.asset.get()) texels += std::uint64_t{image->width} * image->height;
        }
    }
    if (texels <= kept_texels) return;
    for (auto& entries : entries_)
        std::erase_if(entries, [&](const auto& known) { return known.second.last_frame + idle_frames < frame_; });
}

const NamedImages::Entry* NamedImages::find(std::string_view path, ColourSpace space) {
    if (path.empty() || !assets_) return nullptr;
    const bool is_panorama = space == ColourSpace::high_range;
    auto known = entries_[is_panorama].find(path);
    if (known == entries_[is_panorama].end())
        known = entries_[is_panorama].emplace(path, Entry{assets_->image(path, space).without_waiting()}).first;
    Entry& entry = known->second;
    if (entry.last_frame != frame_) {
        entry.last_frame = frame_;
        if (!budget_.is_limited()) assets_->wait(assets_->image(path, space));
        entry.image.follow(device_, entry.asset, is_panorama ? ImageUpload::Reads::image : ImageUpload::Reads::light,
                           budget_);
        pending_ += entry.image.pending() ? 1 : 0;
    }
    return entry.image.shown() ? &entry : nullptr;
}

}  // namespace tactus::render
