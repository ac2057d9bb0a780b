#include "churn.hpp"

#include <thread>

#include <tactus/platform/headless_window.hpp>

#include "assets/gltf_builder.hpp"
#include "support/scratch_folder.hpp"

namespace tactus::tests {
namespace {

struct Pushed {
    int ticks_left = 64;
    TACTUS_REFLECT(Pushed, ticks_left)
};

std::string triangle_named(std::string_view name) {
    return GltfBuilder().triangle().glb(mesh_json() + text(R"(,"nodes":[{{"mesh":0,"name":"{}"}}])", name));
}

std::string scene_with(std::string_view model) {
    return text(R"({{"format": "tactus scene", "version": 1, "entities": [
{{"id": 1, "name": "Sun", "Sun": {{}}}},
{{"id": 2, "simulated": true, "Transform": {{"position": [0, -2, 0], "scale": [9, 1, 9]}},
 "Model": {{"path": "shape:cube"}}, "Collider": {{"shape": {{"kind": "box"}}}}}},
{{"id": 3, "parent": 2, "Model": {{"path": "{}"}}}},
{{"id": 4, "instance": "lamp.scene", "Transform": {{"position": [1, 2, 0]}}}}]}})",
                model);
}

ModelData textured_cube() {
    ModelData model = *make_shape(shapes::cube);
    // Large enough for its mip levels to stream.
    model.images = {{.width = 512, .height = 512, .pixels = Bytes(std::size_t{512} * 512 * 4, 200)}};
    model.materials.resize(1);
    model.materials[0].base_colour_texture.image = model.primitives[0].material = 0;
    return model;
}

}  // namespace

Churn::Churn(World& world) : world_(world), assets_(world.resource<Assets>()) {
    for (const std::string name : {"edited", "east", "west"}) write(name + ".glb", triangle_named(name));
    write("east.scene", scene_with("east.glb"));
    write("west.scene", scene_with("west.glb"));
    write("lamp.scene", R"({"format": "tactus scene", "version": 1, "entities": [{"id": 1, "PointLight": {}}]})");
    assets_.add("beep", SoundData::generate(0.1, [](double seconds) { return std::sin(3000 * seconds); }));
    edited_ = assets_.model("edited.glb");
    assets_.wait(edited_);

    world.resource<Input>().bind("push", {});
    world.spawn(Camera{}, Transform::at({0, 0, 12}));
    world.spawn(Model{edited_});
    world.resource<RenderSettings>().linger_frames = 16;
    const auto confetti = [](Particles& particles) { particles.burst({0, 0, 0}, 1, {.lifetime_seconds = 0.2F}); };
    world.resource<Schedule>().add("confetti", confetti).in_mode("menu");
}

void Churn::write(const std::string& name, std::string_view content) const {
    tests::write_file(assets_.root() / "draft", content);
    std::filesystem::rename(assets_.root() / "draft", assets_.root() / name);
}

void Churn::tick() {
    const std::uint64_t tick = world_.resource<Time>().tick;
    if (tick % 128 == 1) or_throw(world_.resource<Scenes>().open(tick % 256 == 1 ? "east.scene" : "west.scene"));
    if (tick % 32 == 0) world_.spawn(Pushed{}, Model{shapes::cube}, Collider::box({1, 1, 1}), Body{});
    // The others cannot guess it, so a match rolls back.
    float push = 0;
    for (const Input::Player& player : world_.resource<const Input>().players()) push += player.value("push");
    world_.each([&](Entity entity, Pushed& pushed, Body& body) {
        body.velocity.x = push;
        if (--pushed.ticks_left == 0) world_.despawn(entity);
    });
}

void Churn::update(std::uint64_t frame) {
    change_assets(frame);
    spawn_cosmetic(frame);
    stream_textures(frame);
    world_.resource<Input>().drive("push", frame / 8 % 2 == 0 ? 1 : -1);
    if (frame % 16 == 0) change_quality(frame / 16);
    if (frame % 64 == 0) world_.resource<Schedule>().set_mode(++modes_ % 2 == 0 ? "menu" : modes::playing);
    if (frame % 128 == 0)
        dynamic_cast<HeadlessWindow&>(world_.resource<Window>()).resize(64, frame % 256 == 0 ? 36 : 48);
}

/// It leaves the images no room for a while, and then enough.
void Churn::stream_textures(std::uint64_t frame) {
    const std::uint64_t bytes = world_.resource<const RenderStats>().texture_bytes;
    if (bytes != texture_bytes_) ++streams_;
    texture_bytes_ = bytes;
    if (frame % 32 != 0) return;
    auto& quality = world_.resource<Quality>();
    control::Settings settings = quality.settings();
    settings.gpu_bytes_limit = frame % 64 == 0 ? 0 : 1;
    quality.set_settings(settings);
}

void Churn::spawn_cosmetic(std::uint64_t frame) {
    const Entity entity = world_.spawn(Transform::at({static_cast<float>(frame % 8) - 4, 1, 0}));
    switch (frame % 8) {
        case 0: world_.add(entity, Model{made_name_}); break;
        case 1: world_.spawn(Parent{entity}, Model{shapes::cube}, Material{.opacity = 0.5F}); break;
        case 2: world_.add(entity, PointLight{.range = 2}); break;
        case 3: world_.add(entity, Emitter{.per_second = 20, .style = {.lifetime_seconds = 0.1F}}); break;
        case 4: world_.add(entity, Sound{"beep"}); break;
        case 5: world_.resource<Tweens>().start(entity, Tween{}.by(&Transform::position, Vec3{1}, 1).repeat()); break;
        case 6: world_.spawn(Transform{}, Model{shapes::cube}, Debris{.lifetime_seconds = 0.2F}); break;
        default: world_.add(entity, Model{edited_});
    }
    ++spawns_;
    cosmetic_.push_back(entity);
    if (cosmetic_.size() <= 12) return;
    world_.despawn(cosmetic_.front());
    cosmetic_.pop_front();
}

void Churn::change_assets(std::uint64_t frame) {
    if (frame % cycle_frames == 0) {
        // Every name is new, as in a game that makes its models.
        assets_.remove(std::exchange(made_name_, text("made {:07}", frame)));
        assets_.add(made_name_, textured_cube());
        version_before_edit_ = edited_.version();
        // The length changes too, for file systems whose clocks are coarse.
        write("edited.glb", triangle_named(reloads_ % 2 == 0 ? "a much longer name" : "short"));
    }
    if (frame % cycle_frames != cycle_frames / 2) return;
    // The frames may have outrun the thread that watches the files.
    while (edited_.version() == version_before_edit_ && assets_.errors() == 0) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        assets_.update();
    }
    ++reloads_;
}

void Churn::change_quality(std::uint64_t step) {
    auto& quality = world_.resource<Quality>();
    const control::Governor& governor = quality.governor();
    for (int knob = 0; knob < governor.knob_count(); ++knob) {
        const std::string& name = governor.knob(knob).name;
        const int before = quality.level(name), level = static_cast<int>(step % 16) % quality.level_count(name);
        quality.pin(name, level);
        levels_ += level != before;
    }
}

std::string Churn::tally() const {
    return text("{} spawns, {} reloads from disk, {} changes of mode, {} of the textures held and {} of quality level",
                spawns_, reloads_, modes_, streams_, levels_);
}

}  // namespace tactus::tests
