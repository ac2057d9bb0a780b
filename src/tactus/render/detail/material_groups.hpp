#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include <tactus/assets/model_data.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/render/detail/gpu_image.hpp>
#include <tactus/render/detail/streamed_image.hpp>
#include <tactus/render/model.hpp>

namespace tactus::render {

/// Makes the bind groups of materials, and is resident on the device. Lavapipe spends one of a process's 65,530 memory
/// mappings on each, so equal materials with no textures share one, and their number is limited.
class MaterialGroups {
public:
    static constexpr long most_groups = 32'768;

    /// Any thread may let go of one.
    struct Group {
        /// Takes up the new contents of one of the model's textures, or with null, of any.
        void follow(gpu::Device& device, const gpu::Texture* changed);

        gpu::Buffer uniforms;
        gpu::BindGroupHandle handle;
        std::shared_ptr<const void> counted;
        /// Both are empty unless it has textures of the model. The second has their places in the first.
        std::vector<gpu::Binding> bindings;
        std::vector<std::pair<std::size_t, const gpu::Texture*>> streamed;
    };

    struct Restyling {
        const Material* adjustment = nullptr;
        /// A camera's, which becomes the only texture of an unlit material.
        const gpu::Texture* picture = nullptr;
        /// The shader's. They take the last slots, before the material's layers can.
        std::span<const GpuImage> game_textures;
    };

    explicit MaterialGroups(gpu::Device& device);

    /// `images` are the model's. It gives null while there are `most_groups`, and says so once.
    std::shared_ptr<Group> take(const MaterialData& material, std::span<const StreamedImage> images);
    /// One for a Model that has changed the material, which does not count against the limit.
    std::shared_ptr<Group> restyled(const MaterialData& material, std::span<const StreamedImage> images,
                                    const Restyling& restyling);
    /// Gives such a group the factors of a material that differs in nothing else.
    void set_factors(const Group& group, const MaterialData& material, std::span<const StreamedImage> images,
                     const Restyling& restyling);

private:
    struct Block;
    struct Slots;

    static Block block_of(const MaterialData& material);
    /// Fills in the block.
    static Slots restyle(const MaterialData& material, std::span<const StreamedImage> images,
                         const Restyling& restyling, Block& block);
    std::shared_ptr<Group> make(const Block& block, const Slots& slots);

    gpu::Device& device_;
    /// Fills the slots of a material that has no texture there.
    gpu::Texture blank_;
    /// By the bytes of their uniforms.
    std::map<std::string, std::weak_ptr<Group>, std::less<>> untextured_;
    std::size_t next_sweep_ = 0;
    /// Each group holds a share of it.
    std::shared_ptr<const void> counter_ = std::make_shared<char>();
    bool logged_overflow_ = false;
};

}  // namespace tactus::render
