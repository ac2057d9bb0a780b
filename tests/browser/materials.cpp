// For materials.test.js: under a white image as the sky, a row of surfaces that each show one colour.
#include <tactus/gpu/gpu.hpp>
#include <tactus/gpu/shaders.hpp>
#include <tactus/tactus.hpp>
using namespace tactus;

struct Materials : App {
    void setup(World& world) override {
        world.spawn(Camera{.projection = Camera::Projection::orthographic, .height = 2}, Transform::at({0, 0, 5}));
        world.resource<Picture>() = {.exposure = 4, .adaptation = 0.5F};
        world.resource<RenderSettings>().compression = RenderSettings::Compression::always;
        auto& assets = world.resource<Assets>();
        ImageData sky{1, 1, {}, ColourSpace::high_range};
        sky.pixels.assign_range(pack_high_range(Vec3(0.25F)));
        assets.add("sky", sky);
        world.resource<Sky>() = {.zenith = Vec3(0), .horizon = Vec3(0), .ground = Vec3(0), .image = "sky"};

        const auto box = [&](const char* name, MaterialData material) {
            ModelData model = *make_shape(shapes::cube);
            model.materials = {std::move(material)};
            for (PrimitiveData& primitive : model.primitives) primitive.material = 0;
            return Model{assets.add(name, std::move(model))};
        };
        const auto place = [](float x) { return Transform::at({x, 0, 0}); };
        world.spawn(box("glass", {.base_colour = {1, 0, 0, 1},
                                  .metallic = 0,
                                  .roughness = 0.3F,
                                  .layers = {.transmission = 1, .thickness = 1}}),
                    place(-1.5F));
        world.spawn(box("mirror", {.base_colour = {0, 1, 0, 1}, .layers = {.clear_coat = 1}}), place(-0.5F));
        // Its image is large enough to be compressed.
        ModelData papered = *make_shape(shapes::cube);
        papered.images = {{510, 510, std::vector<std::uint8_t>(std::size_t{4} * 510 * 510, 255)}};
        papered.materials = {{.metallic = 0, .base_colour_texture = {.image = 0}}};
        for (PrimitiveData& primitive : papered.primitives) primitive.material = 0;
        world.spawn(Model{assets.add("papered", std::move(papered))}, place(0.5F));
        world.spawn(ProjectedDecal{.colour = {0, 0, 1}},
                    Transform{{0.5F, 0, 0.5F}, glm::angleAxis(1.57F, Vec3(1, 0, 0))});

        assets.add("yellow", ImageData{1, 1, {255, 255, 0, 255}});
        world.resource<Gpu>().shaders().define("slide.wgsl", R"(
            fn move_vertex(given: Vertex) -> Vertex { var v = given; v.position.y += game_parameters.first.x; return v; }
            fn is_hole(point: Point) -> bool { return point.position.y > 0.3; }
            fn shade(point: Point, given: Surface) -> Surface {
                var s = given; s.colour = textureSample(game_texture_0, game_sampler_0, point.uv).rgb; return s;
            })");
        world.spawn(Model{shapes::cube, "slide.wgsl"}.with_texture({"yellow"}), ShaderParameters{Vec4(0.8F)},
                    Transform::at({1.5F, -0.8F, 0}));
        world.spawn(Sun{.intensity = 0.01F});
    }
};

int main(int argc, char** argv) { return launch<Materials>(argc, argv); }
