// Up to eight players shove each other off a round platform, on one machine or online.
// WASD or the left stick rolls, and Space or South dashes. Enter adds a player on the arrows, and Escape opens the
// menu.
#include <tactus/online/screens.hpp>
#include <tactus/tactus.hpp>
using namespace tactus;

constexpr int most_players = 8;
constexpr float platform_radius = 12, lowest = -8;
constexpr std::array<std::uint32_t, most_players> colours{0xf2544b, 0x4d9dff, 0xffd633, 0x55d65a,
                                                          0xc77dff, 0xff922b, 0x2fdede, 0xff99cc};

// All that the ticks remember is in reflected components, so it rolls back, and reaches whoever joins late.
struct Roller {
    int player = 0, score = 0;
    /// Who touched it last, or -1.
    int shoved_by = -1;
    float seconds_to_dash = 0;
    TACTUS_REFLECT(Roller, player, score, shoved_by, seconds_to_dash)
};

struct Crate {
    TACTUS_REFLECT(Crate)
};

struct Fell {
    int player = 0, shoved_by = -1;
    TACTUS_FIELDS(Fell, player, shoved_by)
};

Vec3 on_circle(float angle, float radius, float height) {
    return {radius * exact::sin(angle), height, radius * exact::cos(angle)};
}

Transform start_of(int player) { return Transform::at(on_circle(2.356F * static_cast<float>(player), 8.5F, 1.5F)); }

void join_and_leave(World& world) {
    for (const Input::Player& player : world.resource<const Input>().players()) {
        const int number = player.number();
        if (player.joined()) {
            world.spawn(Roller{number}, start_of(number), Model{shapes::sphere},
                        Material{ui::rgb(colours[number]).linear(), 0.25F}, Collider::sphere(0.5F),
                        Body{.mass = 25, .damping = 0.8F});
        }
        world.each([&](Entity entity, const Roller& roller) {
            if (player.left() && roller.player == number) world.despawn(entity);
        });
    }
}

void roll(Query<Roller, Body> rollers, const Input& input, const Time& time) {
    rollers.each([&](Roller& roller, Body& body) {
        const Input::Player* player = input.player(roller.player);
        if (!player) return;
        const Vec2 wish = player->vector("right", "forward");
        const Vec3 heading{wish.x, 0, -wish.y};
        body.velocity += heading * (16 * time.delta);
        roller.seconds_to_dash -= time.delta;
        if (!player->pressed("dash") || roller.seconds_to_dash > 0) return;
        body.velocity += heading * 9.0F;
        roller.seconds_to_dash = 1.2F;
    });
}

void note_shoves(EventReader<Contact> contacts, Query<Roller> rollers) {
    contacts.each([&](const Contact& contact) {
        Roller *one = rollers.find<Roller>(contact.first), *other = rollers.find<Roller>(contact.second);
        if (!contact.began || !one || !other) return;
        one->shoved_by = other->player;
        other->shoved_by = one->player;
    });
}

void bring_back_the_fallen(World& world) {
    std::vector<Fell> fallen;
    world.each([&](Entity entity, const Transform& at, Roller& roller, Body& body) {
        if (at.position.y > lowest) return;
        fallen.push_back({roller.player, std::exchange(roller.shoved_by, -1)});
        body.velocity = Vec3{0};
        teleport(world, entity, start_of(roller.player));
    });
    for (const Fell& fell : fallen) {
        world.each([&](Roller& roller) { roller.score += roller.player == fell.shoved_by ? 1 : 0; });
        world.send(fell);
    }
    world.each([&](Entity entity, const Transform& at, With<Crate>) {
        if (at.position.y > lowest) return;
        world.get<Body>(entity).velocity = Vec3{0};
        teleport(world, entity, Transform::at(on_circle(world.resource<Random>().between(0.0F, 6.28F), 3, 9)));
    });
}

/// Chases the nearest rival, and keeps off the rim. It plays as a person does, through the actions.
void play_by_itself(World& world, int player) {
    std::optional<Vec3> own, rival;
    world.each([&](const Roller& roller, const Transform& at, const Body& body) {
        if (roller.player == player) own = at.position + body.velocity * 0.5F;
    });
    if (!own) return;
    world.each([&](const Roller& roller, const Transform& at) {
        const bool nearer = !rival || glm::distance(at.position, *own) < glm::distance(*rival, *own);
        if (roller.player != player && nearer) rival = at.position;
    });
    const auto seconds = static_cast<float>(to_seconds(world.resource<Time>().elapsed));
    Vec3 way = rival.value_or(on_circle(seconds / 2, 5, 0)) - *own;
    if (glm::length(Vec2{own->x, own->z}) > platform_radius - 2.5F) way = -*own;
    const Vec2 wish = Vec2{way.x, way.z} / std::max(glm::length(Vec2{way.x, way.z}), 0.5F);
    auto& input = world.resource<Input>();
    input.drive("right", wish.x);
    input.drive("forward", -wish.y);
    input.drive("dash", rival && glm::length(way) < 3 && std::fmod(seconds, 0.5F) < 0.25F ? 1 : 0);
}

struct Arena : App {
    std::array<ui::Element, most_players> scores;
    ui::Element news;

    static void configure(Settings& settings) {
        enable_online(settings);
        settings.online.game = "arena";
        settings.online.version = "1";
        settings.online.most_players = most_players;
        settings.flags.add_switch("--bot", "Let the game play by itself");
        settings.flags.add_number("--crates", "How many there are to push about", 36, 0, 2000);
    }

    void setup(World& world) override {
        const auto& settings = world.resource<const Settings>();
        auto& input = world.resource<Input>();
        input.bind("right", {Key::d, {Key::a, -1}, Key::right, {Key::left, -1}, GamepadAxis::left_x});
        input.bind("forward", {Key::w, {Key::s, -1}, Key::up, {Key::down, -1}, GamepadAxis::left_y});
        input.bind("dash", {Key::space, Key::right_shift, GamepadButton::south});

        build_level(world, static_cast<int>(settings.flags.number("--crates")));
        world.resource<Schedule>().add_chain(phases::tick, {{"join_and_leave", join_and_leave},
                                                            {"roll", roll},
                                                            {"note_shoves", note_shoves},
                                                            {"bring_back_the_fallen", bring_back_the_fallen}});

        const auto board = ui::root(world, {.anchor = ui::Anchor::top_left, .margin = 20, .gap = 2});
        for (std::size_t player = 0; player < scores.size(); ++player)
            scores[player] = board.label("", {.colour = ui::rgb(colours[player]), .bold = true, .outline = 2});
        news = ui::root(world, {.anchor = ui::Anchor::bottom, .margin = 24})
                   .prompt("Roll about, and dash with {dash}", {.outline = 2});
        ui::touch_controls(world, {.stick = ui::TouchStick{"right", "forward"}, .buttons = {{"Dash", "dash"}}});
        // A guess may have had someone fall who did not, so the news waits until the tick is final.
        world.resource<Online>().subscribe<Fell>([this](World& all, const Fell& fell) {
            news.set_text(fell.shoved_by < 0
                              ? name(all, fell.player) + " fell"
                              : name(all, fell.shoved_by) + " shoved " + name(all, fell.player) + " off");
        });
        if (!settings.flags.is_given("--bot")) open_online_menu(world, "Arena");
    }

    static void build_level(World& world, int crates) {
        world.spawn(Camera{}, Transform::looking_at({0, 19, 19}, {0, -2.5F, 0}));
        world.spawn(Sun{});
        world.resource<Picture>().bounce_light = false;
        world.spawn(Transform{.position = {0, -0.5F, 0}, .scale = {2 * platform_radius, 1, 2 * platform_radius}},
                    Model{shapes::cylinder}, Material{{0.2F, 0.22F, 0.26F}}, Collider{Shape::convex_of()});
        for (int crate = 0; crate < crates; ++crate) {
            const auto place = static_cast<float>(crate % 72), layer = std::floor(static_cast<float>(crate) / 72);
            const Vec3 position = on_circle(2.4F * place, 0.75F * std::sqrt(place + 1), 0.4F + 0.81F * layer);
            world.spawn(Crate{}, Transform{.position = position, .scale = Vec3{0.8F}}, Model{shapes::cube},
                        Material{{0.6F, 0.38F, 0.16F}}, Body{.mass = 3});
        }
    }

    static std::string name(World& world, int player) {
        const std::string given = world.resource<Online>().name_of(player);
        return given.empty() ? text("Player {}", player + 1) : given;
    }

    void update(World& world) override {
        auto& input = world.resource<Input>();
        if (input.pressed(Key::escape)) open_online_menu(world, "Arena");
        if (input.pressed(Key::enter)) {
            input.join({.keys = Input::Seat::Keys::left, .gamepad = 0});
            input.join({.keys = Input::Seat::Keys::right, .gamepad = 1});
        }
        const std::optional<int> own = world.resource<Online>().player_of();
        if (own && world.resource<const Settings>().flags.is_given("--bot")) play_by_itself(world, *own);

        std::array<std::string, most_players> lines;
        world.each([&](const Roller& roller) {
            lines[roller.player] =
                text("{}{}: {}", name(world, roller.player), roller.player == own ? " (you)" : "", roller.score);
        });
        for (std::size_t player = 0; player < scores.size(); ++player) {
            scores[player].show(!lines[player].empty());
            scores[player].set_text(lines[player]);
        }
    }
};

int main(int argc, char** argv) { return launch<Arena>(argc, argv); }
