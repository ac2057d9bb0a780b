#include <algorithm>

#include <tactus/render/detail/gpu_image.hpp>

namespace tactus::render {
namespace {

/// How many of its largest mip levels the GPU does without.
std::uint32_t skipped_levels(const gpu::Device& device, const ImageData& image) {
    const std::uint32_t oversized = std::max(image.width, image.height) > gpu::max_texture_side ? 1 : 0;
    return std::min(oversized + device.dropped_mip_levels(), image.levels - 1);
}

}  // namespace

gpu::Texture texture_for(gpu::Device& device, const ImageData& image) {
    constexpr std::array formats{WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_RGBA8Unorm,
                                 WGPUTextureFormat_RGB9E5Ufloat};
    const std::uint32_t skipped = skipped_levels(device, image);
    const ImageLevel top = image.level(skipped);
    return device.texture("image", {{top.width, top.height},
                                    formats[std::to_underlying(image.space)],
                                    WGPUTextureUsage_CopyDst,
                                    image.levels - skipped});
}

std::uint64_t ImageUpload::send(gpu::Device& device, const ImageData& image, const gpu::Texture& texture,
                                std::uint64_t most_bytes) {
    const ImageLevel source = image.level(skipped_levels(device, image) + level);
    const std::uint32_t row_bytes = source.width * 4;
    const auto rows =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(source.height - row, most_bytes / row_bytes + 1));
    const std::span bytes = source.pixels.subspan(std::size_t{row} * row_bytes, std::size_t{rows} * row_bytes);
    device.write_rows(texture, level, row, row_bytes, std::as_bytes(bytes));
    row = (row + rows) % source.height;
    if (row == 0) ++level;
    return bytes.size();
}

/// The resident that finds a copy by its asset's version.
struct GpuImage::Copies {
    explicit Copies(gpu::Device& owner) : device(owner) {}

    std::shared_ptr<Copy> take(const Asset<ImageData>& asset, bool at_once) {
        if (std::shared_ptr<Copy> known = by_version[asset.version()].lock()) return known;
        std::erase_if(by_version, [](const auto& entry) { return entry.second.expired(); });
        const auto copy = std::make_shared<Copy>(asset.share(), asset.version());
        by_version[asset.version()] = copy;
        const auto allocate = [copy, &owner = device] {
            copy->texture = texture_for(owner, *copy->data);
            copy->allocated = true;
            copy->allocated.notify_all();
        };
        constexpr std::size_t small_bytes = 1U << 20;
        if (at_once || asset->pixels.size() <= small_bytes) {
            allocate();
        } else {
            device.in_background(allocate);
        }
        return copy;
    }

    gpu::Device& device;
    std::map<std::uint64_t, std::weak_ptr<Copy>> by_version;
};

bool GpuImage::follow(gpu::Device& device, const Asset<ImageData>& asset, gpu::UploadBudget& budget) {
    pending_ = asset && (!shown_ || shown_->version != asset.version());
    if (!pending_) {
        arriving_.reset();
        return !asset && std::exchange(shown_, nullptr);
    }
    if (!asset.get()) return false;
    if (!arriving_ || arriving_->version != asset.version())
        arriving_ = device.resident<Copies>().take(asset, !budget.is_limited());
    Copy& copy = *arriving_;
    if (!budget.is_limited()) copy.allocated.wait(false);
    if (!copy.allocated) return false;
    while (!copy.upload.has_filled(copy.texture)) {
        const std::uint64_t piece = budget.next_piece();
        if (piece == 0) return false;
        budget.spend(copy.upload.send(device, *copy.data, copy.texture, piece));
    }
    copy.data.reset();
    shown_ = std::move(arriving_);
    pending_ = false;
    return true;
}

}  // namespace tactus::render
