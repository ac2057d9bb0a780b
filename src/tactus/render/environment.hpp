#pragma once

#include <cstdint>
#include <string>

#include <tactus/core/clock.hpp>
#include <tactus/ecs/reflection.hpp>

/// The resources that set the look of the whole picture. Colours are linear.
namespace tactus {

/// The background, and the light that comes from all around.
struct Sky {
    Vec3 zenith{0.09F, 0.23F, 0.56F};
    Vec3 horizon{0.56F, 0.68F, 0.82F};
    Vec3 ground{0.27F, 0.24F, 0.2F};
    /// Multiplies all three colours.
    float intensity = 1;
    /// From 0, which is clear, to 1.
    float clouds = 0.4F;
    /// The share of its light that matt surfaces take. At 1 it is exact for an open plain, and shade looks flat.
    float fill = 0.68F;
    /// How strongly the first Sun shows in it, as a disc and a halo.
    float glow = 1;
    /// A panorama, twice as wide as high and best of high range, whose middle lies along -Z. Of the members above only
    /// `intensity` then counts.
    std::string image;
    /// Turns the image about the Y axis, in radians.
    float rotation = 0;
    TACTUS_FIELDS(Sky, zenith | hint::colour, horizon | hint::colour, ground | hint::colour, intensity,
                  clouds | hint::range(0, 1), fill | hint::range(0, 1), glow, image | hint::image,
                  rotation | hint::angle)

    static Sky plain(Vec3 colour) { return {colour, colour, colour, 1, 0, 1, 0}; }
    friend bool operator==(const Sky&, const Sky&) = default;
};

/// Haze in the colour of the horizon.
struct Fog {
    /// The share of light that it takes in a metre, at a height of 0. Thick fog is about 0.05.
    float density = 0.0015F;
    /// Over this height it thins to a third.
    float height = 80;
    Vec3 tint{1};
    TACTUS_FIELDS(Fog, density, height, tint | hint::colour)
};

/// How light becomes pixels.
struct Picture {
    float exposure = 1;
    /// Rolls bright colours off towards white. Without it they clip.
    bool tone_mapping = true;
    /// The share of all light that spreads into a glow.
    float bloom = 0.05F;
    /// The strength of ambient occlusion, and how far it reaches in metres.
    float occlusion = 1, occlusion_radius = 0.8F;
    /// How far from the camera the sun's shadows reach, in metres. Less is sharper.
    float shadow_distance = 100;
    /// By how many stops the exposure may rise or fall to suit what each view sees, and about how long that takes.
    float adaptation = 0, adaptation_seconds = 1;
    /// Light bounces off what stands still, which also keeps the sky's out. Without it the sky lights everything.
    bool bounce_light = true;
    /// Smooth surfaces mirror what is in the picture.
    bool screen_reflections = true;
    TACTUS_FIELDS(Picture, exposure, tone_mapping, bloom | hint::range(0, 1), occlusion, occlusion_radius,
                  shadow_distance, adaptation | hint::range(0, 16), adaptation_seconds, bounce_light,
                  screen_reflections)
};

/// The component through which a scene has its own look; have one at a time. Whenever it is added or changed, the three
/// resources take its values, and when it goes they take their defaults.
struct Environment {
    Sky sky;
    Fog fog;
    Picture picture;

    static constexpr bool unhashed = true;
    TACTUS_FIELDS(Environment, sky, fog, picture)
};

struct RenderSettings {
    /// LitForward shades each pixel with every light in view, and Forward+ with those of its cluster.
    /// They give the same picture, so `automatic` takes the cheaper in each frame.
    enum class Lighting : std::uint8_t { automatic, lit_forward, forward_plus };

    /// Temporal anti-aliasing gathers samples over frames, and keeps a low resolution sharp. Edge anti-aliasing has no
    /// history, and `automatic` takes it on a software adapter.
    enum class AntiAliasing : std::uint8_t { automatic, temporal, edges };

    /// Of the large images of models, where the GPU can read BC formats. `automatic` leaves out a software adapter,
    /// which reads them slowly.
    enum class Compression : std::uint8_t { automatic, always, never };

    Lighting lighting = Lighting::automatic;
    AntiAliasing anti_aliasing = AntiAliasing::automatic;
    /// Leaves out the objects and lights that others hide. It never changes the picture.
    bool occlusion_culling = true;
    /// Makes a frame wait until its models, pipelines and bakes are whole. The engine sets it for screenshots and
    /// virtual frame rates.
    bool wait_for_models = false;
    /// Otherwise a model that takes more than either of these appears some frames later. While `Quality::loading` is
    /// set, a frame has four times as much.
    std::uint64_t upload_bytes_per_frame = 4U << 20;
    Duration upload_time_per_frame = std::chrono::milliseconds(1);
    /// How much GPU memory may go to models that have loaded, before any entity has them.
    std::uint64_t preload_bytes = 512U << 20;
    /// How long after `setup` the loading picture may stay for models. The game then starts without the rest.
    Duration longest_loading = std::chrono::seconds(3);
    /// How long a model that no entity has stays on the GPU.
    std::uint32_t linger_frames = 300;
    Compression compression = Compression::automatic;
    /// For tools: a shader that includes "tactus/light_surfaces.wgsl", and whose entry point `inspect` colours the
    /// opaque surfaces in place of the lighting.
    std::string_view inspection;
};

}  // namespace tactus
