#include <algorithm>
#include <cstring>

#include <tactus/render/detail/streamed_image.hpp>

namespace tactus::render {
namespace {

constexpr std::uint32_t smallest_streamed_side = 256;

const gpu::GroupLayout& encoder_layout() {
    static const gpu::GroupLayout layout{gpu::Slot::storage, gpu::Slot::writable_storage};
    return layout;
}

const gpu::Pipeline& encoder_pipeline(gpu::Device& device, bool normals) {
    return device.request_pipeline({.shaders = {"tactus/compress_blocks.wgsl"},
                                    .groups = {encoder_layout()},
                                    .constants = {{"normals", normals}},
                                    .compute = "compress"});
}

std::uint32_t whole_blocks(std::uint32_t side) { return (side + 3) / 4 * 4; }

/// Rows of `level`, stretched to `size`, whose last column and row are repeated to fill whole blocks.
std::vector<std::uint8_t> stretched_rows(const ImageLevel& level, Extent size, std::uint32_t first_row,
                                         std::uint32_t rows) {
    const auto source = [](std::size_t at, std::size_t side, std::size_t source_side) {
        return (2 * std::min(at, side - 1) + 1) * source_side / (2 * side);
    };
    std::vector<std::size_t> columns(whole_blocks(size.width));
    for (std::size_t column = 0; column < columns.size(); ++column)
        columns[column] = source(column, size.width, level.width);
    std::vector<std::uint8_t> pixels(4 * columns.size() * rows);
    std::uint8_t* out = pixels.data();
    for (std::uint32_t row = first_row; row < first_row + rows; ++row) {
        const std::uint8_t* from = &level.pixels[4 * source(row, size.height, level.height) * level.width];
        for (const std::size_t column : columns) {
            std::memcpy(out, from + 4 * column, 4);
            out += 4;
        }
    }
    return pixels;
}

}  // namespace

BlockEncoders::BlockEncoders(gpu::Device& device)
    : colours_(encoder_pipeline(device, false)),
      normals_(encoder_pipeline(device, true)),
      pixels_(device.buffer("pixels to compress", WGPUBufferUsage_Storage, gpu::BlockEncoder::most_pixel_bytes + 16)),
      blocks_(device.buffer("compressed blocks", WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc,
                            gpu::BlockEncoder::most_pixel_bytes)),
      group_(device.bind_group(encoder_layout(), std::array<gpu::Binding, 2>{pixels_, blocks_})) {}

gpu::BlockEncoder BlockEncoders::for_format(WGPUTextureFormat format) const {
    return {format == WGPUTextureFormat_BC5RGUnorm ? &normals_ : &colours_, group_, &pixels_, &blocks_};
}

std::vector<StreamedImage::Use> StreamedImage::uses_in(const ModelData& data) {
    std::vector<Use> uses(data.images.size(), Use::unused);
    for (const MaterialData& material : data.materials) {
        for (const TextureData* texture : material.textures()) {
            if (!*texture) continue;
            const ColourSpace space = data.images[texture->image].space;
            const bool normals =
                texture == &material.normal_texture || texture == &material.layers.clear_coat_normal_texture;
            // Whoever asks for sharp squares means every pixel.
            const bool exact =
                texture->sampler.magnify == SamplerData::Filter::nearest || space == ColourSpace::high_range;
            const Use use = exact ? Use::exact : normals && space == ColourSpace::linear ? Use::normals : Use::colours;
            uses[texture->image] = std::max(uses[texture->image], use);
        }
    }
    return uses;
}

StreamedImage::StreamedImage(gpu::Device& device, const ImageData& image, Use use)
    : image_(&image),
      use_(use),
      first_possible_level_(
          std::min((std::max(image.width, image.height) > gpu::max_texture_side ? 1 : 0) + device.dropped_mip_levels(),
                   image.levels - 1)),
      next_form_(smallest_form()) {
    next_.start(device, true,
                [this](gpu::Device& owner) { return owner.texture("image", description_of(next_form_)); });
}

StreamedImage::Form StreamedImage::smallest_form() const {
    std::uint32_t level = first_possible_level_;
    while (level + 1 < image_->levels && std::max(image_->width, image_->height) >> level > smallest_streamed_side)
        ++level;
    return {level};
}

StreamedImage::Form StreamedImage::form_for(float side, bool compresses) const {
    const Form smallest = smallest_form();
    std::uint32_t level = smallest.first_level;
    const std::uint32_t longest = std::max(image_->width, image_->height);
    while (use_ != Use::unused && level > first_possible_level_ && static_cast<float>(longest >> level) < side) --level;
    return {level, compresses && use_ != Use::exact && level != smallest.first_level};
}

gpu::TextureDescription StreamedImage::description_of(Form form) const {
    constexpr std::array plain_formats{WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_RGBA8Unorm,
                                       WGPUTextureFormat_RGB9E5Ufloat};
    gpu::TextureDescription description{
        .size = {std::max(image_->width >> form.first_level, 1U), std::max(image_->height >> form.first_level, 1U)},
        .format = plain_formats[std::to_underlying(image_->space)],
        .usage = WGPUTextureUsage_CopyDst,
        .mip_levels = image_->levels - form.first_level};
    if (!form.compressed) return description;
    description.size = {whole_blocks(description.size.width), whole_blocks(description.size.height)};
    description.format = use_ == Use::normals                 ? WGPUTextureFormat_BC5RGUnorm
                         : image_->space == ColourSpace::srgb ? WGPUTextureFormat_BC7RGBAUnormSrgb
                                                              : WGPUTextureFormat_BC7RGBAUnorm;
    return description;
}

bool StreamedImage::advance(gpu::Device& device, Form form, gpu::UploadBudget& budget) {
    if (next_.started() && form != next_form_) next_ = {};
    if (form == shown_ || budget.next_piece() == 0) return false;
    const gpu::TextureDescription description = description_of(form);
    if (form.compressed) {
        const gpu::Pipeline& pipeline = *device.resident<BlockEncoders>().for_format(description.format).pipeline;
        if (pipeline.pending() && !budget.is_limited()) device.wait_for_pipelines();
        if (!pipeline.valid()) return false;
    }
    if (!next_.started()) {
        next_form_ = form;
        level_ = row_ = 0;
        constexpr std::uint64_t small_bytes = 1U << 20;
        next_.start(device, !budget.is_limited() || description.bytes() <= small_bytes,
                    [description](gpu::Device& owner) { return owner.texture("image", description); });
    }
    const gpu::Texture* texture = next_.get(!budget.is_limited());
    while (texture && level_ < description.mip_levels) {
        const std::uint64_t piece = budget.next_piece();
        if (piece == 0) return false;
        budget.spend(send_rows(device, *texture, piece));
    }
    if (!texture) return false;
    next_.replace(device, texture_, false);
    shown_ = form;
    return true;
}

std::uint64_t StreamedImage::send_rows(gpu::Device& device, const gpu::Texture& texture, std::uint64_t most_bytes) {
    const ImageLevel level = image_->level(next_form_.first_level + level_);
    const Extent size{std::max(texture.description.size.width >> level_, 1U),
                      std::max(texture.description.size.height >> level_, 1U)};
    const bool in_blocks = next_form_.compressed;
    const Extent padded = in_blocks ? Extent{whole_blocks(size.width), whole_blocks(size.height)} : size;
    const std::size_t row_bytes = std::size_t{4} * padded.width;
    const auto fitting = static_cast<std::uint32_t>(most_bytes / row_bytes + 1);
    const std::uint32_t rows = std::min(padded.height - row_, in_blocks ? whole_blocks(fitting) : fitting);

    std::vector<std::uint8_t> copy;
    const bool as_it_is = padded == size && size == Extent{level.width, level.height};
    if (!as_it_is) copy = stretched_rows(level, size, row_, rows);
    const auto pixels = std::as_bytes(as_it_is ? level.pixels.subspan(row_ * row_bytes, rows * row_bytes) : copy);
    if (in_blocks) {
        device.write_blocks(texture, level_, row_, padded.width, pixels,
                            device.resident<BlockEncoders>().for_format(texture.description.format));
    } else {
        device.write_rows(texture, level_, row_, static_cast<std::uint32_t>(row_bytes), pixels);
    }
    row_ = (row_ + rows) % padded.height;
    if (row_ == 0) ++level_;
    return pixels.size();
}

}  // namespace tactus::render
