#include <map>

#include <tactus/render/detail/gpu_image.hpp>

namespace tactus::render {

/// The resident that finds a copy by its asset's version.
struct GpuImage::Copies {
    explicit Copies(gpu::Device& /*device*/) {}

    std::map<std::pair<std::uint64_t, ImageUpload::Reads>, std::weak_ptr<Copy>> all;
};

bool GpuImage::follow(gpu::Device& device, const Asset<ImageData>& asset, ImageUpload::Reads reads,
                      gpu::UploadBudget& budget) {
    pending_ = asset && (!shown_ || version_ != asset.version());
    if (!pending_ || !asset.get()) return false;

    auto& copies = device.resident<Copies>().all;
    arriving_ = copies[{asset.version(), reads}].lock();
    if (!arriving_) {
        if (budget.next_piece() == 0) return false;
        std::erase_if(copies, [](const auto& entry) { return entry.second.expired(); });
        copies[{asset.version(), reads}] = arriving_ = std::make_shared<Copy>();
        constexpr std::size_t small_bytes = 1U << 20;
        arriving_->start(
            device, !budget.is_limited() || asset->pixels.size() <= small_bytes,
            [image = asset.share(), reads](gpu::Device& owner) { return ImageUpload(owner, "image", *image, reads); });
    }
    ImageUpload* upload = arriving_->get(!budget.is_limited());
    if (upload) upload->advance(device, *asset, budget);
    if (!upload || !upload->complete()) return false;
    shown_ = std::move(arriving_);
    upload_ = upload;
    version_ = asset.version();
    pending_ = false;
    return true;
}

}  // namespace tactus::render
