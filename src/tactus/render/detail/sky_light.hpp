#pragma once

#include <optional>

#include <tactus/gpu/device.hpp>
#include <tactus/gpu/frame_graph.hpp>
#include <tactus/render/detail/uniforms.hpp>

namespace tactus::render {

/// The sky as a source of light. Diffuse light follows it in every frame. Reflections are baked again when it has
/// changed enough to see, a face in each frame, into a second cube map that takes over once it is whole.
class SkyLight {
public:
    explicit SkyLight(gpu::Device& device);

    void add_pass_if_stale(FrameGraph& graph, const RenderView& view, gpu::BufferRange atmosphere);

    const gpu::Texture& reflections() const { return cubes_[shown_].texture; }

    /// The two bindings of sky_image.wgsl.
    std::array<gpu::Binding, 2> image_bindings(const RenderView& view) const;

    gpu::Texture brdf_table;
    /// `SkyLight` in lighting.wgsl. It stands for all three in the frame graph.
    gpu::Buffer irradiance;

private:
    static constexpr std::uint32_t side = 128, roughness_levels = 6, table_side = 32, faces = 6;

    /// All that the light depends on.
    struct Source {
        Sky sky;
        Vec3 sun_direction, sun_colour;
        std::uint64_t image_version;

        bool looks_like(const Source& other) const;
        Vec3 mean_radiance() const;
        friend bool operator==(const Source&, const Source&) = default;
    };
    struct Cube {
        gpu::Texture texture;
        std::array<gpu::TextureViewHandle, roughness_levels> levels;
        Source source{};
    };
    /// What this frame's pass does.
    struct Work {
        bool table = false, irradiance = false;
        std::array<gpu::Binding, 2> image{gpu::Target::none, gpu::Target::none};
        const Cube* cube = nullptr;
        std::uint32_t faces = 0;
        gpu::BufferRange atmosphere, baked_atmosphere;
        Source source{};
        std::array<gpu::BufferRange, roughness_levels> slices;
    };

    void bake_faces(const RenderView& view, const Source& now, bool all);
    void correct_reflections(const Source& now);
    void record(gpu::ComputeEncoder& pass) const;

    gpu::Device& device_;
    const gpu::Pipeline &filter_, &project_, &integrate_;
    std::array<Cube, 2> cubes_;
    std::size_t shown_ = 0;
    /// What the other cube is being baked from, if it is, and how many of its faces are done.
    std::optional<AtmosphereBlock> baking_;
    std::uint32_t faces_done_ = 0;
    /// Empty until something has been baked that the GPU is known to have run.
    std::optional<Source> projected_;
    std::uint64_t skipped_frames_ = 0;
    Work work_;
};

}  // namespace tactus::render
