#include <algorithm>
#include <vector>

#include <tactus/assets/assets.hpp>
#include <tactus/core/log.hpp>
#include <tactus/tactus.hpp>

#include "clip_menu.hpp"
#include "commands.hpp"
#include "orbit.hpp"

namespace tactus::tools {
namespace {

/// Every model is scaled to this radius, where the engine's shadows and ambient occlusion are at home.
constexpr float stage_radius = 3;
constexpr float field_of_view = 0.6F;

class Viewer : public App {
public:
    static void configure(Settings& settings) {
        settings.window.title = "tactus view";
        // What one model cost says nothing of the next, and a viewer is for seeing a model as it is.
        settings.name.clear();
        settings.quality = Quality::Preset::max;
        settings.asset_root = ".";
        settings.confine_assets = false;
        settings.flags.add_text("MODEL",
                                "A glTF, FBX or OBJ file. Drag to turn it, right-drag to slide it, and scroll to zoom");
        settings.flags.add_number("--yaw", "Degrees to the right of the model's front", 25, -360, 360);
        settings.flags.add_number("--pitch", "Degrees above the model", 20, -90, 90);
        settings.flags.add_text("--clip",
                                "The name or number of the clip to play, or 'none'. The arrow keys change it");
        settings.flags.add_number("--time", "Pause this many seconds into the clip. Space pauses and resumes", -1, -1,
                                  1e6);
    }

    void setup(World& world) override {
        const Flags& flags = world.resource<Settings>().flags;
        auto& assets = world.resource<Assets>();
        model_ = assets.model(flags.text("MODEL"));
        assets.wait(model_);
        if (model_.state() == AssetState::failed) return quit(world, failure);
        if (model_->parts.empty()) world.resource<Log>().note("{}: its scene has nothing to draw", model_.path());

        orbit_.yaw = glm::radians(static_cast<float>(flags.number("--yaw")));
        orbit_.pitch = glm::radians(static_cast<float>(flags.number("--pitch")));
        world.resource<Sky>() = {
            .zenith = {0.46F, 0.5F, 0.56F}, .horizon = {0.26F, 0.28F, 0.32F}, .ground = Vec3{0.14F}, .clouds = 0};
        world.resource<Fog>().density = 0;
        // Over the left shoulder of the first view.
        world.spawn(Sun{.direction = glm::angleAxis(orbit_.yaw, Vec3{0, 1, 0}) * Vec3{0.45F, -0.65F, -0.6F},
                        .colour = Vec3{1},
                        .intensity = 3});
        camera_ = world.spawn(Camera{.field_of_view = field_of_view});
        shown_ = world.spawn(Model{model_});
        stage(world);
        frame(world);
        if (const Result<> chosen = clips_.choose(flags.text("--clip")); !chosen) {
            world.resource<Log>().error("{}: {}", model_.path(), chosen.error().message);
            return quit(world, failure);
        }
        play(world);
        if (flags.number("--time") >= 0 && world.has<Animator>(shown_)) {
            clips_.pause_at(world.get<Animator>(shown_), static_cast<float>(flags.number("--time")));
        }
    }

    void update(World& world) override {
        const auto& input = world.resource<Input>();
        if (input.pressed(Key::escape)) quit(world);
        const bool reloaded = model_.version() != staged_version_;
        if (reloaded) stage(world);
        const int turned = int{input.pressed(Key::right)} - int{input.pressed(Key::left)};
        clips_.turn(turned);
        if (reloaded || turned != 0) play(world);
        auto* animator = world.find<Animator>(shown_);
        if (animator && input.pressed(Key::space)) animator->speed = 1 - animator->speed;
        if (input.pressed(Key::f)) frame(world);
        orbit_.steer(input, field_of_view, static_cast<float>(world.resource<Viewport>().height));
        world.get<Transform>(camera_) = orbit_.transform();
        const float reach = orbit_.distance + glm::length(orbit_.target) + stage_radius;
        auto& camera = world.get<Camera>(camera_);
        camera.near_plane = orbit_.distance / 50;
        camera.far_plane = 2 * reach;
        world.resource<Picture>().shadow_distance = 1.25F * reach;
    }

private:
    void play(World& world) {
        std::optional<Animator> animator = clips_.animator();
        if (animator) {
            world.add(shown_, std::move(*animator));
        } else {
            world.remove<Animator>(shown_);
        }
        if (!model_->animations.empty()) world.resource<Window>().set_title(text("tactus view: {}", clips_.label()));
    }

    /// Centres and scales the model. A reload calls for it again.
    void stage(World& world) {
        staged_version_ = model_.version();
        const Bounds bounds = model_->bounds.empty() ? Bounds{Vec3{0}, Vec3{0}} : model_->bounds;
        const float radius = glm::length(bounds.size()) / 2, scale = radius > 0 ? stage_radius / radius : 1;
        const Transform placed{.position = -bounds.centre() * scale, .scale = Vec3{scale}};
        world.get<Transform>(shown_) = placed;
        staged_bounds_ = bounds.transformed(placed.affine());
        clips_.list(*model_);
    }

    void frame(World& world) {
        const auto& viewport = world.resource<Viewport>();
        orbit_.frame(
            staged_bounds_, field_of_view,
            static_cast<float>(std::max(1U, viewport.width)) / static_cast<float>(std::max(1U, viewport.height)));
    }

    Asset<ModelData> model_;
    std::uint64_t staged_version_ = 0;
    Bounds staged_bounds_;
    Orbit orbit_;
    ClipMenu clips_;
    Entity camera_, shown_;
};

}  // namespace

int view(int argc, char** argv) {
    std::vector<const char*> arguments(argv, argv + argc);
    arguments[0] = "tactus view";
    return launch<Viewer>(argc, arguments.data());
}

}  // namespace tactus::tools
