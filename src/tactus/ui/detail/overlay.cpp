#include <algorithm>
#include <ranges>

#include <tactus/frame/frame_history.hpp>
#include <tactus/frame/quality.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/scene/camera.hpp>
#include <tactus/ui/detail/overlay.hpp>

namespace tactus::ui::detail {
namespace {

struct OverlayRoot {};

constexpr Colour cpu_colour = rgb(0x4cc9f0), gpu_colour = rgb(0xf4a259), late_colour = rgb(0xff4d6d);
constexpr Colour full_colour = rgb(0x6fdc8c), lowered_colour = rgb(0xffd166);
constexpr std::size_t ranked = 5, decisions_shown = 4, frames_shown = 240;
constexpr Duration refresh_interval = std::chrono::milliseconds(250);

bool changes_level(const FrameHistory::Frame& before, const FrameHistory::Frame& after) {
    return !std::ranges::equal(before.levels, after.levels, [](int from, int to) {
        return from == to || from == control::not_run || to == control::not_run;
    });
}

/// CPU and GPU time as two traces, with the budget halfway up, a mark over each late frame, and one under each change
/// of level.
void draw_graph(const World& world, Brush& brush) {
    const FrameHistory& history = world.resource<FrameHistory>();
    const Theme theme;
    const Vec2 size = brush.size();
    const float step = size.x / frames_shown;
    brush.fill({{0, 0}, size}, theme.well, 6);
    const std::size_t count = std::min(history.size(), frames_shown), first = history.size() - count;
    const auto left = [&](std::size_t index) { return size.x - step * static_cast<float>(history.size() - index); };
    for (const auto time : {&FrameHistory::Frame::gpu_ms, &FrameHistory::Frame::cpu_ms}) {
        const Colour colour = time == &FrameHistory::Frame::cpu_ms ? cpu_colour : gpu_colour;
        const auto height = [&](std::size_t index) {
            return std::max(1.0F, size.y * (1 - history[index].*time / (2 * history[history.size() - 1].budget_ms)));
        };
        for (std::size_t i = first; i < history.size(); ++i) {
            const float y = height(i), before = height(i > first ? i - 1 : i);
            brush.fill({{left(i), y}, {left(i) + step, size.y}}, colour.faded(0.16F));
            brush.fill({{left(i), std::min(y, before) - 1}, {left(i) + step, std::max(y, before) + 1}}, colour);
        }
    }
    for (std::size_t i = first; i < history.size(); ++i) {
        if (history[i].late) brush.fill({{left(i), 0}, {left(i) + step, 6}}, late_colour);
        if (i > 0 && changes_level(history[i - 1], history[i]))
            brush.fill({{left(i), size.y - 8}, {left(i) + step, size.y}}, theme.text);
    }
    brush.fill({{0, size.y / 2 - 0.75F}, {size.x, size.y / 2 + 0.75F}}, theme.text.faded(0.7F));
}

/// "auto", a pin for each level, and last the preset, if one is in force.
void list_levels(DropDown& list, const control::Governor& governor, int index) {
    const control::Knob& knob = governor.knob(index);
    const std::string& now = knob.levels[governor.levels()[index]].name;
    const bool automatic = governor.preset() == control::Preset::automatic, pinned = governor.pinned(index) >= 0;
    list.options = {automatic && !pinned ? "auto: " + now : "auto"};
    for (const control::Level& level : knob.levels)
        list.options.push_back(text("pin {}: {}", list.options.size() - 1, level.name));
    if (!automatic) list.options.push_back(pinned ? "preset" : "preset: " + now);
    list.selected = automatic || pinned ? governor.pinned(index) + 1 : static_cast<int>(list.options.size()) - 1;
}

void choose_level(Quality& quality, std::string_view name, int option) {
    if (option > 0 && option <= quality.level_count(name)) return quality.pin(name, option - 1);
    quality.unpin(name);
    if (option == 0) quality.set_preset(Quality::Preset::automatic);
}

}  // namespace

void Overlay::toggle(Ui& settings, bool as_menu) {
    settings.overlay = !settings.overlay || (as_menu && !as_menu_);
    as_menu_ = as_menu;
}

void Overlay::forget() {
    root_ = {};
    restored_ = true;
}

void Overlay::update(World& world, Ui& settings, float display_scale) {
    if (restored_) {
        restored_ = false;
        world.each([&](Entity entity, With<OverlayRoot>) { world.despawn(entity); });
    }
    as_menu_ = as_menu_ && settings.overlay;
    if (!settings.overlay) return std::exchange(root_, {}).despawn();
    const Duration now = world.resource<const Time>().uptime;
    const bool fresh = !root_;
    if (fresh) build(world);
    // It grows with the screen, whatever units the game has chosen.
    const auto height = static_cast<float>(world.resource<const Viewport>().height);
    const float scale = 0.7F * std::max(1.0F, height / 720 / display_scale);
    if (height > 0 && root_.get<const Node>().scale != scale) root_.get<Node>().scale = scale;
    if (as_menu_ && !world.has<Menu>(root_)) {
        root_.with(Menu{[this](World&) { as_menu_ = false; }, transparent});
    } else if (!as_menu_) {
        world.remove<Menu>(root_);
    }
    if (!fresh && now >= refreshed_ && now < refreshed_ + refresh_interval) return;
    refreshed_ = now;
    note_.show(!settings.overlay_note.empty());
    note_.set_text(settings.overlay_note);
    refresh(world);
}

void Overlay::build(World& world) {
    const Colour muted = Theme{}.muted_text;
    const auto title = [&](const Element& parent, const char* words) {
        parent.label(words, {.size = 15, .colour = muted, .bold = true}, {.margin = {0, 6, 0, 0}});
    };
    root_ = root(world, {.anchor = Anchor::top_right,
                         .margin = 12,
                         .width = 540,
                         .max_width = percent(100),
                         .padding = {20, 14},
                         .gap = 4,
                         .layer = 1'000'000,
                         .true_size = true});
    // The game's own theme may have any colours and sizes. A shadow would double the pixels that measuring costs.
    root_.with(Theme{}).with(Panel{.shadow = 0}).with(Scroll{}).with(OverlayRoot{});
    const Element figures = root_.row({.gap = 0});
    const auto figure = [&](std::optional<Colour> colour, Align align) {
        return figures.label("", {.colour = colour, .bold = true, .align = align, .wrap = false},
                             {.width = 0, .grow = 1});
    };
    rate_ = figure({}, Align::start);
    cpu_ = figure(cpu_colour, Align::start);
    gpu_ = figure(gpu_colour, Align::start);
    budget_ = figure({}, Align::end);
    root_.drawing({draw_graph}, {.height = 100});
    note_ = root_.label("", {.size = 17});

    const Element rankings = root_.row({.gap = 28, .align = Align::start});
    for (Ranking* ranking : {&systems_, &passes_}) {
        const Element column = rankings.column({.width = 0, .grow = 1, .gap = 4});
        title(column, ranking == &systems_ ? "SYSTEMS, CPU MS" : "PASSES, GPU MS");
        const Element table = column.row({.align = Align::start});
        *ranking = {table.column({.width = 0, .grow = 1, .clip = true}).label("", {.size = 17, .wrap = false}),
                    table.label("", {.size = 17, .align = Align::end, .wrap = false})};
    }
    gpu_note_ = root_.label("", {.size = 16, .colour = muted});
    title(root_, "LEVELS: CHOOSE ONE TO PIN IT");
    agents_ = root_.column({.gap = 3});
    knobs_.clear();
    title(root_, "LATEST DECISIONS");
    decisions_ = root_.column({.gap = 5});
    decisions_seen_.reset();
    refreshed_frame_ = world.resource<const Telemetry>().frame;
}

void Overlay::Ranking::refresh(const Telemetry::Named<Timing>& timings, std::uint64_t frames) {
    std::array<std::pair<Duration, const Timing*>, ranked> slowest{};
    for (const auto& [name, timing] : timings) {
        auto known = std::ranges::find(totals, &timing, [](const auto& entry) { return entry.first; });
        const bool seen = known != totals.end() && frames > 0;
        const Duration took =
            seen ? (timing.total - known->second) / static_cast<Duration::rep>(frames) : timing.latest;
        if (known == totals.end()) known = totals.insert(known, {&timing, {}});
        known->second = timing.total;
        std::pair entry{timing.encloses_others ? Duration{} : took, &timing};
        for (auto& place : slowest) {
            if (entry.first > place.first) std::swap(entry, place);
        }
    }
    std::string name_lines, time_lines;
    for (const auto& [took, timing] : slowest) {
        if (timing) name_lines += timing->name;
        if (timing) time_lines += text("{:.2f}", to_milliseconds(took));
        name_lines += '\n';
        time_lines += '\n';
    }
    name_lines.pop_back();
    time_lines.pop_back();
    names.set_text(name_lines);
    times.set_text(time_lines);
}

void Overlay::refresh_gpu(const World& world, std::size_t frames) {
    const auto& history = world.resource<const FrameHistory>();
    float total_ms = 0, timed = 0;
    for (std::size_t i = history.size() - frames; i < history.size(); ++i) {
        total_ms += history[i].gpu_ms;
        if (history[i].gpu_ms > 0) ++timed;
    }
    gpu_.set_text(timed > 0 ? text("GPU {:.1f}", total_ms / timed) : "GPU ?");
    gpu_note_.show(!world.resource<const Gpu>().has_timestamps());
    gpu_note_.set_text(timed > 0 ? "No times for passes: this GPU or browser gives no usable timestamps."
                                 : "No GPU times: this GPU or browser gives no usable timestamps, and does not say "
                                   "promptly when a frame is done. Levels follow missed frames.");
}

void Overlay::refresh_agents(World& world) {
    const control::Governor& governor = world.resource<const Quality>().governor();
    const FrameHistory& history = world.resource<const FrameHistory>();
    for (int index = 0; index < governor.knob_count(); ++index) {
        const control::Knob& knob = governor.knob(index);
        if (index == std::ssize(knobs_)) {
            DropDown list{.on_change = [name = knob.name](World& all, int option) {
                choose_level(all.resource<Quality>(), name, option);
            }};
            const Element row = agents_.row();
            row.column({.width = 110, .clip = true}).label(knob.name, {.size = 17, .wrap = false});
            knobs_.push_back({row, row.progress_bar({}, {.margin = {0, 0, 8, 0}, .width = 90, .height = 10}),
                              row.drop_down(std::move(list), {.width = 0, .height = 28, .grow = 1})});
        }
        const KnobRow& shown = knobs_[index];
        const int level = governor.levels()[index];
        const bool idle = history.size() > 0 && history[history.size() - 1].levels[index] == control::not_run;
        auto& list = shown.list.get<DropDown>();
        list_levels(list, governor, index);
        if (idle) list.options[list.selected].insert(0, "idle, ");
        const bool top = level + 1 == std::ssize(knob.levels);
        shown.meter.get<ProgressBar>() = {
            idle ? 0 : static_cast<float>(level + 1) / static_cast<float>(knob.levels.size()),
            top ? full_colour : lowered_colour};
        shown.row.show(knob.levels.size() > 1);
    }
}

void Overlay::refresh_decisions(const control::Governor& governor) {
    const std::uint64_t made = governor.decision_count(), looked_at = control::max_knobs + decisions_shown;
    if (decisions_seen_ == made) return;
    decisions_seen_ = made;
    decisions_.clear();
    std::size_t shown = 0;
    for (const control::Decision& decision : governor.journal(made - std::min(made, looked_at)) | std::views::reverse) {
        if (decision.cause == control::Cause::start || shown++ >= decisions_shown) continue;
        // It reads "knob from → to: reason". The built-in font has no arrow.
        std::string change = governor.explain(decision);
        const std::size_t arrow = change.find("→"), colon = change.find(": ", arrow);
        const std::string reason = change.substr(colon + 2);
        change.erase(colon).replace(arrow, std::size("→") - 1, "»");
        change.insert(governor.knob(decision.knob).name.size(), ":");
        const TextStyle aside{.size = 16, .colour = Theme{}.muted_text};
        const Element entry = decisions_.column({.gap = 0}), headline = entry.row({.align = Align::start});
        headline.label(change, {.size = 17, .colour = decision.to > decision.from ? full_colour : lowered_colour},
                       {.width = 0, .grow = 1});
        headline.label(text("frame {}", decision.frame), aside);
        entry.label(reason, aside);
    }
    if (shown == 0) decisions_.label("None yet", {.size = 17});
}

void Overlay::refresh(World& world) {
    const auto& telemetry = world.resource<const Telemetry>();
    const auto& history = world.resource<const FrameHistory>();
    const control::Governor& governor = world.resource<const Quality>().governor();
    const std::uint64_t frames = telemetry.frame - std::exchange(refreshed_frame_, telemetry.frame);

    const std::size_t count = std::min<std::size_t>(history.size(), std::max<std::uint64_t>(frames, 8));
    float cpu_ms = 0, interval_ms = 0;
    for (std::size_t i = history.size() - count; i < history.size(); ++i) {
        cpu_ms += history[i].cpu_ms / static_cast<float>(count);
        interval_ms += history[i].interval_ms / static_cast<float>(count);
    }
    rate_.set_text(text("{:.0f} fps", interval_ms > 0 ? 1000 / interval_ms : 0));
    cpu_.set_text(text("CPU {:.1f}", cpu_ms));
    refresh_gpu(world, count);
    budget_.set_text(text("of {:.1f} ms", to_milliseconds(world.resource<const Quality>().frame_interval())));
    systems_.refresh(telemetry.timings(), frames);
    passes_.refresh(telemetry.pass_timings(), frames);
    refresh_agents(world);
    refresh_decisions(governor);
}

}  // namespace tactus::ui::detail
