#pragma once

#include <tactus/assets/model_data.hpp>
#include <tactus/gpu/upload_budget.hpp>
#include <tactus/render/detail/background_allocation.hpp>

namespace tactus::render {

/// The resident that compresses pixels on their way to a texture.
class BlockEncoders {
public:
    explicit BlockEncoders(gpu::Device& device);

    gpu::BlockEncoder for_format(WGPUTextureFormat format) const;

private:
    const gpu::Pipeline &colours_, &normals_;
    gpu::Buffer pixels_, blocks_;
    gpu::BindGroupHandle group_;
};

/// One of a model's images on the GPU, from some mip level down. A texture cannot gain or lose a level, so each change
/// fills a new one, and the old one shows until that is whole.
class StreamedImage {
public:
    /// What the materials do with it, which decides how it may be compressed.
    enum class Use : std::uint8_t { unused, normals, colours, exact };
    struct Form {
        /// The image's level that is the texture's first.
        std::uint32_t first_level = 0;
        bool compressed = false;

        friend bool operator==(Form, Form) = default;
    };

    static std::vector<Use> uses_in(const ModelData& data);
    /// Any thread may make one. It starts in its `smallest_form`. The image must outlive it.
    StreamedImage(gpu::Device& device, const ImageData& image, Use use);

    /// At most 256 pixels a side, and never compressed.
    Form smallest_form() const;
    /// The one with at least `side` pixels on its longer side, as far as the image and the device have them.
    Form form_for(float side, bool compresses) const;
    std::uint64_t bytes(Form form) const { return description_of(form).bytes(); }

    /// Works towards that form within the budget. Returns whether `texture` has just become it.
    bool advance(gpu::Device& device, Form form, gpu::UploadBudget& budget);
    /// Of the texture that is being filled.
    std::uint64_t arriving_bytes() const { return next_.started() ? bytes(next_form_) : 0; }
    /// Empty until the first is whole.
    std::optional<Form> shown() const { return shown_; }
    const gpu::Texture& texture() const { return texture_; }

private:
    gpu::TextureDescription description_of(Form form) const;
    /// Sends the next rows, of about `most_bytes`, and returns their size.
    std::uint64_t send_rows(gpu::Device& device, const gpu::Texture& texture, std::uint64_t most_bytes);

    const ImageData* image_;
    Use use_;
    /// The largest that the device may have.
    std::uint32_t first_possible_level_;
    gpu::Texture texture_;
    std::optional<Form> shown_;

    BackgroundAllocation<gpu::Texture> next_;
    Form next_form_;
    std::uint32_t level_ = 0, row_ = 0;
};

}  // namespace tactus::render
