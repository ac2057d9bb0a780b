// A scene whose load surges and ebbs, for watching the governor at work. The window's title has its levels.
// Drag or use the arrow keys to look around, and the wheel to zoom. Space throws bodies. 1, 2 and 3 are the lowest,
// automatic and highest quality. F3 or the button shows the overlay. Escape quits.
#include <cmath>

#include "stage.hpp"

using namespace tactus;

namespace showcase {

class Showcase final : public App {
public:
    static void configure(Settings& settings) {
        settings.window.title = "Tactus showcase";
        settings.flags.add_number("--load", "Scale the scene by this", 1, 0.01, 1000);
    }

    void setup(World& world) override {
        const double load = world.resource<Settings>().flags.number("--load");
        build_plaza(world);
        add_swarm(world, load);
        add_fountain(world, load);
        add_crowd(world, load);
        camera_ = world.spawn(Camera{});
        add_overlay_button(world);
    }

    void update(World& world) override {
        const Input& input = world.resource<Input>();
        const Time& time = world.resource<Time>();
        auto& quality = world.resource<Quality>();
        if (input.pressed(Key::escape)) quit(world);
        if (input.pressed(Key::digit_1)) quality.set_preset(Quality::Preset::min);
        if (input.pressed(Key::digit_2)) quality.set_preset(Quality::Preset::automatic);
        if (input.pressed(Key::digit_3)) quality.set_preset(Quality::Preset::max);

        const Vec2 keys{input.value(Key::left) - input.value(Key::right),
                        input.value(Key::up) - input.value(Key::down)};
        view_ += keys * time.delta + (input.down(MouseButton::left) ? input.mouse_motion() * 0.005F : Vec2{0});
        view_.y = glm::clamp(view_.y, -0.04F, 1.4F);
        distance_ = glm::clamp(distance_ * exact::pow(0.9F, input.wheel().y), 8.0F, 90.0F);
        const float heading = static_cast<float>(0.35 * exact::sin(to_seconds(time.elapsed) / 9)) - view_.x;
        const Vec3 centre{0, 4.8F, 0}, away{exact::sin(heading) * exact::cos(view_.y), exact::sin(view_.y),
                                            exact::cos(heading) * exact::cos(view_.y)};
        world.get<Transform>(camera_) = Transform::looking_at(centre + away * distance_, centre);

        if (retitle_.advance(time) != 0) show_levels(world);
    }

private:
    static void add_overlay_button([[maybe_unused]] World& world) {
#ifdef TACTUS_UI
        const auto toggle = [](World& all) { all.resource<Ui>().overlay = !all.resource<Ui>().overlay; };
        // Above the overlay, which may fill a phone's screen.
        ui::root(world, {.anchor = ui::Anchor::bottom_left, .margin = 12, .layer = 2'000'000})
            .button("Governor (F3)", toggle);
#endif
    }

    static void show_levels(World& world) {
        const auto& quality = world.resource<Quality>();
        std::string title = text("Tactus showcase: {:.0f} fps", world.resource<Time>().frames_per_second);
        for (const char* name : {"render", "shadows", "post", "debris", "animation", "particles", "swarm"}) {
            title += text(", {} {}/{}", name, quality.level(name), quality.level_count(name) - 1);
        }
        world.resource<Window>().set_title(title);
    }

    Entity camera_;
    /// How far around and above the plaza the camera is, in radians.
    Vec2 view_{0, 0.07F};
    float distance_ = 27;
    Timer retitle_ = Timer::every(std::chrono::milliseconds(500));
};

}  // namespace showcase

int main(int argc, char** argv) { return launch<showcase::Showcase>(argc, argv); }
