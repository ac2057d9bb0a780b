// A camp fire at night, with lit smoke, sparks, sprites and a nameplate. The camera circles it.
// Space shows it as pixel art.
#include <array>
#include <cmath>

#include <tactus/tactus.hpp>
using namespace tactus;

/// Four frames side by side of a puff that breaks up.
ImageData make_puffs() {
    constexpr std::uint32_t side = 64;
    ImageData image{4 * side, side};
    for (std::uint32_t y = 0; y < image.height; ++y) {
        for (std::uint32_t x = 0; x < image.width; ++x) {
            const Vec2 at = Vec2(x % side, y) / (side / 2.0F) - 1.0F;
            const float frame = std::floor(static_cast<float>(x) / side);
            const float lumps = exact::sin(6 * at.x + 2 * exact::sin(5 * at.y)) * exact::sin(7 * at.y + frame);
            const float cover =
                glm::smoothstep(0.0F, 0.8F, 1 - glm::length(at)) * (0.7F + (0.15F + 0.1F * frame) * lumps);
            image.pixels.insert(image.pixels.end(), {255, 255, 255, static_cast<std::uint8_t>(220 * cover)});
        }
    }
    return image;
}

/// Two frames side by side.
ImageData make_slime() {
    constexpr std::array rows{"  ....          ", " .oooo.   ....  ", ".o#oo#o. .oooo. ",
                              ".oooooo..o#oo#o.", ".oooooo..oooooo.", " ...... ........"};
    ImageData image{16, rows.size()};
    for (const std::string_view row : rows) {
        for (const char mark : row) {
            const std::uint8_t shade = mark == 'o' ? 110 : mark == '.' ? 60 : 5, alpha = mark == ' ' ? 0 : 255;
            image.pixels.insert(image.pixels.end(), {shade, static_cast<std::uint8_t>(2 * shade), shade, alpha});
        }
    }
    return image;
}

struct Camp : App {
    Entity camera;

    void setup(World& world) override {
        camera = world.spawn(Camera{});
        world.resource<Sky>() = Sky::plain({0.01F, 0.015F, 0.04F});
        world.spawn(Model{shapes::plane}, Transform{.scale = Vec3{200}}, Material{Vec3{0.3F}, 1});
        world.spawn(Model{shapes::cube}, Transform{.position = {-2.5F, 1, -1}, .scale = {0.3F, 2, 2}});
        world.spawn(PointLight{.colour = {1, 0.55F, 0.25F}, .intensity = 14, .shadows = true},
                    Transform::at({0, 0.7F, 0}));
        world.resource<Assets>().add("puffs", make_puffs());
        world.resource<Assets>().add("slime", make_slime());
        add_fire(world);

        const Entity slime =
            world.spawn(Transform::at({1.8F, 0, -1}), WorldSprite{.image = "slime",
                                                                  .height = 0.6F,
                                                                  .pivot = {0.5F, 0},
                                                                  .facing = WorldSprite::Facing::upright,
                                                                  .pixel_art = true,
                                                                  .flip_book = {.columns = 2, .per_second = 3}});
        world.add(slime, ui::Nameplate{.text = "Slime", .bar = 0.7F, .offset = {0, 0.8F, 0}});
    }

    static void add_fire(World& world) {
        const ParticleStyle smoke{.lifetime_seconds = 3,
                                  .velocity = {0.2F, 0.8F, 0},
                                  .scatter = 0.25F,
                                  .size = 0.4F,
                                  .end_size = 1.8F,
                                  .colour = {0.8F, 0.8F, 0.8F, 0.4F},
                                  .image = "puffs",
                                  .flip_book = {.columns = 4},
                                  .tilt = 3.14F,
                                  .spin = 0.6F};
        world.spawn(Transform::at({0, 0.9F, 0}), Emitter{14, smoke});

        const ParticleStyle flames{.lifetime_seconds = 0.6F,
                                   .velocity = {0, 1, 0},
                                   .scatter = 0.2F,
                                   .radius = 0.2F,
                                   .size = 0.5F,
                                   .end_size = 0.15F,
                                   .colour = {2, 0.6F, 0.1F, 0.6F},
                                   .glow = 1,
                                   .image = "puffs",
                                   .flip_book = {.columns = 4},
                                   .tilt = 3.14F};
        world.spawn(Transform::at({0, 0.15F, 0}), Emitter{50, flames});

        const ParticleStyle sparks{.velocity = {0, 4, 0},
                                   .scatter = 2,
                                   .acceleration = {0, -7, 0},
                                   .size = 0.025F,
                                   .colour = {8, 3, 0.6F, 1},
                                   .glow = 1,
                                   .trail_seconds = 0.2F};
        world.spawn(Transform::at({0, 0.2F, 0}), Emitter{30, sparks});
    }

    void update(World& world) override {
        const auto angle = static_cast<float>(0.2 * to_seconds(world.resource<Time>().elapsed));
        world.get<Transform>(camera) =
            Transform::looking_at({-6 * exact::sin(angle), 1.8F, 6 * exact::cos(angle)}, {0, 1.3F, 0});
        world.get<Camera>(camera).pixel_size = world.resource<Input>().down(Key::space) ? 4 : 0;
    }
};

int main(int argc, char** argv) { return launch<Camp>(argc, argv); }
