// The game that docs/learning/tutorial.md builds: roll the ball with WASD, and push every crate off the table.
#include <tactus/tactus.hpp>
using namespace tactus;

struct Ball {};
struct Crate {};

void set_out_pieces(World& world) {
    world.spawn(Ball{}, Model{shapes::sphere}, Material{{0.8F, 0.1F, 0.1F}}, Transform::at({0, 1, 4}),
                Collider::sphere(0.5F), Body{.mass = 8, .damping = 0.6F});
    for (int row = 0; row < 3; ++row) {
        for (int i = 0; i < 3 - row; ++i) {
            world.spawn(Crate{}, Model{shapes::cube}, Material{{0.9F, 0.5F, 0.1F}},
                        Transform::at({1.1 * i + 0.55 * row - 1.1, 0.6 + row, -3}), Collider::box({1, 1, 1}), Body{});
        }
    }
}

void add_controls(World& world) {
    auto& input = world.resource<Input>();
    input.bind("right", {Key::d, {Key::a, -1}, GamepadAxis::left_x});
    input.bind("forward", {Key::w, {Key::s, -1}, GamepadAxis::left_y});

    const auto roll = [](Query<Body, With<Ball>> balls, const Input& player, const Time& time) {
        const Vec2 push = player.vector("right", "forward");
        balls.each([&](Body& body) { body.velocity += Vec3{push.x, 0, -push.y} * 16.0F * time.delta; });
    };
    world.resource<Schedule>().add("roll", roll).in(phases::tick);
}

struct Round {
    float seconds = 0;
};
struct Scored {};

void add_rules(World& world) {
    world.add_resource<Round>();
    const auto referee = [](World& all) {
        if (all.count<Crate>() > 0) all.resource<Round>().seconds += all.resource<Time>().delta;
        all.each([&](Entity crate, const Transform& transform, With<Crate>) {
            if (transform.position.y > -3) return;
            all.despawn(crate);
            all.send(Scored{});
        });
        all.each([&](Entity ball, const Transform& transform, Body& body, With<Ball>) {
            if (transform.position.y > -8) return;
            teleport(all, ball, Transform::at({0, 1, 4}));
            body.velocity = body.angular_velocity = Vec3{0};
        });
    };
    world.resource<Schedule>().add("referee", referee).in(phases::tick).after("roll");
}

void add_sound(World& world) {
    const auto struck = [](double hertz, double decay) {
        return SoundData::generate(
            1, [=](double t) { return 0.5 * exact::sin(6.2832 * hertz * t) * exact::exp(-decay * t); });
    };
    world.resource<Assets>().add("knock", struck(170, 30));
    world.resource<Assets>().add("chime", struck(1046, 7));

    world.subscribe<Contact>([](World& all, const Contact& contact) {
        if (!contact.began || contact.speed < 1) return;
        all.spawn(Sound{.path = "knock", .volume = std::min(contact.speed / 5, 1.0F), .radius = 15},
                  Transform::at(contact.point));
    });
    world.subscribe<Scored>([](World& all, const Scored&) { all.spawn(Sound{"chime"}); });
}

void add_hud(World& world) {
    const ui::Element hud = ui::root(world, {.anchor = ui::Anchor::top, .margin = 20});
    const ui::Element status = hud.label("", {.size = 36, .bold = true, .outline = 2});
    const ui::Element menu = ui::menu(world, "All clear!");
    menu.button("Play again", [](World& all) { all.resource<Input>().signal("again"); });

    world.resource<Schedule>().add("hud", [=](World& all) {
        status.set_text(text("Crates: {}   Time: {:.1f}", all.count<Crate>(), all.resource<Round>().seconds));
        menu.show(all.count<Crate>() == 0);
    });
}

struct Bowling : App {
    void setup(World& world) override {
        world.spawn(Camera{}, Transform::looking_at({0, 9, 13}, {0, -1, 0}));
        world.spawn(Sun{});
        world.resource<Sky>().ground = {0.12F, 0.25F, 0.5F};
        world.spawn(Model{shapes::cube}, Material{{0.1F, 0.45F, 0.3F}}, Collider::box({1, 1, 1}),
                    Transform{.position = {0, -0.5F, 0}, .scale = {12, 1, 12}});
        set_out_pieces(world);
        add_controls(world);
        add_rules(world);
        add_sound(world);
        add_hud(world);
    }

    void fixed_update(World& world) override {
        if (!world.resource<Input>().signalled("again")) return;
        world.each([&](Entity piece, With<Body>) { world.despawn(piece); });
        set_out_pieces(world);
        world.resource<Round>() = {};
    }
};

int main(int argc, char** argv) { return launch<Bowling>(argc, argv); }
