// Roll the ball over the gems, with WASD or a stick. The level is assets/level.scene, which `./dev edit` opens.
#include <cmath>

#include <tactus/tactus.hpp>
using namespace tactus;

struct Player {
    float speed = 6;
    TACTUS_REFLECT(Player, speed)
};

struct Gem {
    TACTUS_REFLECT(Gem)
};

double chime(double seconds) { return 0.3 * exact::sin(seconds * 5500) * exact::exp(seconds * -14); }

struct Game : App {
    ui::Element score;

    static void configure(Settings& settings) { settings.window.title = "@CPP_TITLE@"; }

    void setup(World& world) override {
        auto& input = world.resource<Input>();
        input.bind("right", {Key::d, {Key::a, -1}, GamepadAxis::left_x});
        input.bind("forward", {Key::w, {Key::s, -1}, GamepadAxis::left_y});
        world.resource<Assets>().add("chime", SoundData::generate(0.5, chime));
        score = ui::root(world, {.anchor = ui::Anchor::top_left, .margin = 20}).label("", {.size = 32, .outline = 2});
        or_throw(world.resource<Scenes>().open("level.scene"));
    }

    // Gameplay goes here. It runs at a fixed rate, so the game plays the same on any machine.
    void fixed_update(World& world) override {
        const float dt = world.resource<Time>().delta;
        const Vec2 push = world.resource<Input>().vector("right", "forward");
        Vec3 ball{0};
        world.each([&](Transform& transform, const Player& player) {
            transform.position += Vec3{push.x, 0, -push.y} * (player.speed * dt);
            ball = transform.position;
        });
        world.each([&](Entity gem, Transform& transform, const Gem&) {
            transform.rotate_y(2 * dt);
            if (glm::distance(transform.position, ball) > 0.9F) return;
            world.commands().despawn(gem);
            world.commands().spawn(Sound{"chime"});
        });
    }

    // What only shows the game goes here. It runs once a frame.
    void update(World& world) override {
        const std::size_t left = world.count<Gem>();
        score.set_text(left == 0 ? "You found them all!" : text("Gems left: {}", left));
    }
};

int main(int argc, char** argv) { return launch<Game>(argc, argv); }
