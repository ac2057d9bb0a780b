// A gallery of the UI: a HUD, labels in the world, and a menu with every widget. Escape or Start opens the menu.
#include <cmath>

#include <tactus/tactus.hpp>
using namespace tactus;

/// A round icon, so that the example needs no files.
ImageData coin_icon() {
    ImageData image{64, 64};
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x) {
            const float radius = glm::length(Vec2(x, y) - 31.5F);
            const Vec4 colour(radius > 25 || std::abs(radius - 16) < 2 ? Vec3(214, 140, 20) : Vec3(255, 204, 60),
                              255 * glm::clamp(31.5F - radius, 0.0F, 1.0F));
            for (int channel = 0; channel < 4; ++channel)
                image.pixels.push_back(static_cast<std::uint8_t>(colour[channel]));
        }
    }
    return image;
}

struct Crate {};

struct Gallery : App {
    ui::Element coins, health, pause_menu;
    std::string name = "Ada";
    float spin = 0.5F;

    void setup(World& world) override {
        world.spawn(Camera{}, Transform::looking_at({0, 2.5F, 7}, {0, 0.5F, 0}));
        world.spawn(Sun{});
        world.spawn(Model{shapes::plane}, Transform{.position = {0, -0.5F, 0}, .scale = {500, 1, 500}},
                    Material{.colour = {0.2F, 0.4F, 0.12F}, .roughness = 1});
        world.resource<Input>().bind("jump", {Key::space, GamepadButton::south});
        world.resource<Assets>().add("coin", coin_icon());
        world.resource<Ui>().reference_height = 720;

        const auto hud = ui::root(world, {.anchor = ui::Anchor::top_left, .margin = 20});
        const auto purse = hud.row();
        purse.image("coin", {.width = 44});
        coins = purse.label("0", {.size = 40, .bold = true, .outline = 2, .shadow = true});
        health = hud.progress_bar({.value = 1, .colour = ui::rgb(0xff5470)}, {.width = 180, .height = 16});

        for (const float x : {-4.5F, 4.5F}) {
            const Entity crate = world.spawn(Model{shapes::cube}, Transform{{x, 0, 0}},
                                             Material{.colour = {0.8F, 0.4F, 0.12F}}, Crate{});
            const auto tag = ui::above(world, {.target = crate, .offset = {0, 0.8F, 0}}, {.gap = 2});
            tag.label("Crate", {.bold = true, .align = ui::Align::centre, .outline = 1.5F});
            tag.progress_bar({.value = 0.7F, .colour = ui::rgb(0x5ad17c)}, {.width = 80, .height = 8});
        }

        ui::root(world, {.anchor = ui::Anchor::bottom_right, .margin = 20})
            .button({.text = "Jump", .sends = GamepadButton::south});
        pause(world);
    }

    void pause(World& world) {
        world.resource<Time>().set_speed(0);
        const auto resume = [this](World& all) {
            all.resource<Time>().set_speed(1);
            pause_menu.despawn();
        };
        pause_menu = ui::menu(world, "Paused", {.on_back = resume});
        pause_menu.slider({"Spin", spin, [this](World&, float value) { spin = value; }});
        pause_menu.drop_down(
            {"Quality",
             {"Automatic", "Lowest", "Highest"},
             static_cast<int>(world.resource<Quality>().preset()),
             [](World& all, int option) { all.resource<Quality>().set_preset(static_cast<Quality::Preset>(option)); }});
        pause_menu.check_box({"Dark theme", world.resource<ui::Theme>() == ui::Theme{}, [](World& all, bool dark) {
                                  all.resource<ui::Theme>() = dark ? ui::Theme{} : ui::Theme::light();
                              }});
        pause_menu.key_button({"Jump", "jump"});
        pause_menu.text_field({"Name", name, [this](World&, const std::string& typed) { name = typed; }});
        add_levels(pause_menu);

        const auto buttons = pause_menu.row({.margin = {0, 8, 0, 0}});
        buttons.button("Quit", [](World& all) { quit(all); }, {.width = 0, .grow = 1});
        buttons.button({.text = "Resume", .on_click = resume, .primary = true}, {.width = 0, .grow = 1}).focus();
    }

    static void add_levels(const ui::Element& menu) {
        const auto chosen = menu.label("Text wraps, in any script that its fonts have: Ελληνικά, русский, tiếng Việt.",
                                       {.size = 15, .colour = ui::rgb(0x8791a6)}, {.margin = {0, 6}});
        const auto levels = menu.list({.max_height = 150, .gap = 4});
        for (int level = 1; level <= 20; ++level) {
            const auto choose = [=](World&) { chosen.set_text(text("Level {} it is.", level)); };
            levels.button(text("Level {}", level), choose, {.disabled = level == 3});
        }
    }

    void update(World& world) override {
        const Time& time = world.resource<Time>();
        const Input& input = world.resource<Input>();
        if (!pause_menu && (input.pressed(Key::escape) || input.pressed(GamepadButton::start))) pause(world);
        world.each([&](Transform& transform, With<Crate>) {
            transform.rotate_y(4 * spin * time.delta);
            transform.position.y = input.down("jump") ? 1 : 0;
        });

        const auto seconds = static_cast<float>(to_seconds(time.elapsed));
        coins.set_text(text("{:.0f}", 128 + seconds));
        health.set_value(0.6F + 0.4F * exact::sin(seconds));
    }
};

int main(int argc, char** argv) { return launch<Gallery>(argc, argv); }
