#include "churn.hpp"

#include <thread>

#include <tactus/platform/headless_window.hpp>

#include "assets/gltf_builder.hpp"
#include "support/scratch_folder.hpp"

namespace tactus::tests {
namespace {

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
    model.images = {{.width = 32, .height = 32, .pixels = Bytes(std::size_t{32} * 32 * 4, 200)}};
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

void Churn::replace_oldest(std::deque<Entity>& ring, Entity newest, std::size_t size) {
    ++spawns_;
    ring.push_back(newest);
    if (ring.size() <= size) return;
    world_.despawn(ring.front());
    ring.pop_front();
}

void Churn::tick() {
    if (world_.resource<Time>().tick % 32 != 0) return;
    replace_oldest(bodies_, world_.spawn(Transform{}, Model{shapes::cube}, Collider::box({1, 1, 1}), Body{}), 2);
}

void Churn::update(std::uint64_t frame) {
    change_assets(frame);
    spawn_cosmetic(frame);
    if (frame % 16 == 0) change_quality(frame / 16);
    if (frame % 64 == 0) world_.resource<Schedule>().set_mode(++modes_ % 2 == 0 ? "menu" : modes::playing);
    if (frame % 128 == 0) {
        const Result<> opened = world_.resource<Scenes>().open(++scenes_ % 2 == 0 ? "east.scene" : "west.scene");
        if (!opened) throw std::runtime_error(opened.error().message);
        dynamic_cast<HeadlessWindow&>(world_.resource<Window>()).resize(64, scenes_ % 2 == 0 ? 36 : 48);
    }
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
    replace_oldest(cosmetic_, entity, 12);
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
    return text("{} spawns, {} reloads from disk, {} changes of mode, {} of scene and {} of quality level", spawns_,
                reloads_, modes_, scenes_, levels_);
}

}  // namespace tactus::tests
