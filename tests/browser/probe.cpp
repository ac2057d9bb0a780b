// A game that prints what the page gives it, and does what the browser tests ask for with keys.
#include <cmath>
#include <cstdio>
#include <numbers>

#include <tactus/core/files.hpp>
#include <tactus/core/user_folder.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/tactus.hpp>
#include <tactus/ui/detail/unicode.hpp>

namespace tactus::tests {
namespace {

constexpr std::string_view saved_bytes("a\0\xff\n", 4);

void say(const std::string& line) { std::puts(line.c_str()); }

std::string describe(const InputEvent& event) {
    using enum InputEvent::Kind;
    const Vec2 at = event.position, value = event.value;
    switch (event.kind) {
        case press: return "press " + event.control.name() + (event.id != 0 ? " by a finger" : "");
        case release: return "release " + event.control.name();
        case repeat: return "repeat " + event.control.name();
        case axis: return text("axis {} {}", event.control.name(), value.x);
        case character: return text("character {:x}", event.id);
        case mouse_move: return text("mouse at {} {} by {} {}", at.x, at.y, value.x, value.y);
        case wheel: return text("wheel {} {}", value.x, value.y);
        case touch_begin: return text("touch begins {} {}", at.x, at.y);
        case touch_move: return text("touch moves {} {}", at.x, at.y);
        case touch_end: return "touch ends";
        case gamepad_connected: return text("gamepad {} connected", event.id);
        case gamepad_disconnected: return text("gamepad {} disconnected", event.id);
        case focus_lost: return "focus lost";
        case signal:
        case drive: break;
    }
    return "signal";
}

/// The paragraph's level, and then each code point's.
std::string levels_of(std::string_view words) {
    std::vector<ui::detail::Letter> letters;
    while (!words.empty()) letters.push_back({ui::detail::take_code_point(words)});
    std::string line = text("levels {:d}", ui::detail::analyse(letters));
    for (const ui::detail::Letter& letter : letters) line += text(" {}", letter.level);
    return line;
}

/// 1 kHz, on the left alone.
struct Tone final : SoundStream {
    static constexpr std::uint32_t rate = 22'050;

    std::size_t read(std::uint64_t frame, std::span<float> samples) override {
        for (std::size_t i = 0; i < samples.size(); i += 2, ++frame) {
            const double turns = 1000.0 * static_cast<double>(frame) / rate;
            samples[i] = static_cast<float>(0.5 * std::sin(2 * std::numbers::pi * turns));
            samples[i + 1] = 0;
        }
        return samples.size() / 2;
    }
};

/// Made by main, which must still be there for the frames.
struct Farewell {
    std::string words = "main's variables were alive";
    ~Farewell() { say("main's variables were destroyed"); }
};

class Probe final : public App {
public:
    explicit Probe(const Farewell& farewell) : farewell_(farewell) {}

    static void configure(Settings& settings) {
        settings.flags.add_switch("--fail", "Throw in setup");
        settings.flags.add_switch("--bounce", "Keep bounce light, which takes a software GPU long to start");
    }

    void setup(World& world) override {
        if (world.resource<Settings>().flags.is_given("--fail")) misuse("<i>the probe was told to fail</i>");
        world.resource<Picture>().bounce_light = world.resource<Settings>().flags.is_given("--bounce");
        world.spawn(Camera{}, Transform::at({0, 0, 2}));
        world.spawn(Model{shapes::cube}, Material{.colour = {0, 0, 0}, .emission = {1, 0, 0}});
        world.resource<Input>().filter = [](const InputEvent& event) {
            say(describe(event));
            return false;
        };

        auto& assets = world.resource<Assets>();
        assets.add("hum",
                   SoundData::generate(1, [](double t) { return 0.5 * std::sin(2 * std::numbers::pi * 440 * t); }));
        assets.add("stream", SoundData{.channels = 2,
                                       .sample_rate = Tone::rate,
                                       .open_stream = [] { return std::make_unique<Tone>(); },
                                       .streamed_frames = Tone::rate});
        sound_ = world.spawn(Sound{.path = "hum", .loop = true}, Transform::at({1, 0, 2}));
        world.resource<Schedule>().add_plugin<PreferencesPlugin>();
        say(text("volume {}", world.resource<Preferences>().volume));
        const Result<std::string> kept = read_file(save_file(world), 100);
        say(!kept ? "no save" : *kept == saved_bytes ? "the save is whole" : "the save differs");
    }

    void update(World& world) override {
        const WindowState& window = world.resource<Window>().state();
        const std::string now =
            text("window {}x{} at {}{}", window.width, window.height, window.scale, window.hidden ? ", hidden" : "");
        if (std::exchange(window_, now) != now) say(now);

        auto& input = world.resource<Input>();
        if (input.pressed(Key::f4)) input.mode.text_entry = !input.mode.text_entry;
        if (input.mode.text_entry) return;
        if (input.pressed(Key::l)) input.mode.relative_mouse = !input.mode.relative_mouse;
        if (input.pressed(Key::s)) save(world, saved_bytes);
        if (input.pressed(Key::h)) save(world, std::string(8'000'000, 'x'));
        if (input.pressed(Key::m)) {
            world.despawn(sound_);
            sound_ = world.spawn(Sound{.path = "stream", .loop = true});
        }
        if (input.pressed(Key::v)) world.resource<Preferences>().volume = 0.25F;
        if (input.pressed(Key::u)) world.resource<Preferences>().bus_volume("music") = 0.5F;
        if (input.pressed(Key::e)) world.resource<Preferences>().bus_volume("effects") = 0.5F;
        if (input.pressed(Key::n)) world.despawn(sound_);
        if (input.pressed(Key::x)) world.resource<Gpu>().lose_device();
        if (input.pressed(Key::b)) {
            world.resource<Gpu>().shaders().define("broken.wgsl", "@compute @workgroup_size(1) fn main() { oops; }");
            broken_ = &world.resource<Gpu>().device().pipeline({.shaders = {"broken.wgsl"}, .compute = "main"});
        }
        if (input.pressed(Key::u)) {
            world.resource<Gpu>().shaders().define("later.wgsl", "\n@compute @workgroup_size(1) fn main() { oops; }");
            broken_ = &world.resource<Gpu>().device().request_pipeline({.shaders = {"later.wgsl"}, .compute = "main"});
        }
        if (input.pressed(Key::g)) {
            world.spawn(Model{shapes::sphere}, Transform::at({0, 0, 1}),
                        Material{.colour = {0, 0, 0}, .emission = {0, 1, 0}, .opacity = 0.95F});
        }
        const bool compiling = world.resource<Gpu>().device().pipelines_pending() > 0;
        if (std::exchange(compiling_, compiling) != compiling) say(compiling ? "compiling" : "compiled");
        if (broken_ && !broken_->pending() && !broken_->valid() && std::exchange(broken_, nullptr))
            say("the broken pipeline is out of use");
        if (input.pressed(Key::t)) {
            const Time& time = world.resource<Time>();
            say(text("time {} dropped {}", to_seconds(time.uptime), to_seconds(time.dropped)));
        }
        use_ui(world);
        if (input.pressed(Key::q)) quit(world);
    }

    void shutdown(World& /*world*/) override { say(farewell_.words); }

private:
    void use_ui(World& world) {
        const Input& input = world.resource<Input>();
        const Window& window = world.resource<Window>();
        if (input.pressed(Key::i)) {
            const auto [left, top, right, bottom] = window.state().safe_area;
            say(text("in a browser: {}, insets {} {} {} {}", window.in_browser(), left, top, right, bottom));
        }
        if (input.pressed(Key::r)) {
            say(levels_of(window.clipboard()));
            shown_.despawn();
            shown_ = ui::root(world, {.width = ui::percent(100)});
            shown_.label(window.clipboard(), {.colour = ui::rgb(0x00ff00)});
        }
        if (input.pressed(Key::f)) {
            shown_.despawn();
            shown_ = ui::root(world, {.margin = {20, 10}, .width = 100});
            shown_.text_field({}).focus();
        }
        if (input.pressed(Key::o)) world.resource<Ui>().overlay = true;
        if (input.pressed(Key::p)) {
            std::string words = "labels:";
            world.each(
                [&](const ui::Label& label, const ui::Node& node) { words += node.hidden ? "" : " " + label.text; });
            say(words);
        }
    }

    static std::filesystem::path save_file(World& world) { return world.resource<UserFolder>().file("saves/1"); }

    static void save(World& world, std::string_view bytes) {
        const Result<> saved = write_file(save_file(world), bytes);
        say(saved ? "saved" : "not saved: " + saved.error().message);
    }

    const Farewell& farewell_;
    Entity sound_;
    ui::Element shown_;
    std::string window_;
    const gpu::Pipeline* broken_ = nullptr;
    bool compiling_ = false;
};

}  // namespace
}  // namespace tactus::tests

int main(int argc, char** argv) {
    const tactus::tests::Farewell farewell;
    return tactus::launch<tactus::tests::Probe>(argc, argv, farewell);
}
