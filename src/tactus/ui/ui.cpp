#include <tactus/frame/schedule.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/render/render_plugin.hpp>
#include <tactus/render/render_view.hpp>
#include <tactus/scene/scene_plugin.hpp>
#include <tactus/ui/detail/nameplates.hpp>
#include <tactus/ui/detail/system.hpp>
#include <tactus/ui/detail/ui_pass.hpp>
#include <tactus/ui/scene_widget.hpp>
#include <tactus/ui/ui.hpp>

#include "embedded_shaders.hpp"

namespace tactus {
namespace ui::detail {
namespace {

struct UiLevel {
    const char* name;
    std::uint32_t refresh_interval;
    double quality;
};

constexpr std::array<UiLevel, 3> ui_levels{{
    {"labels every 8th frame", 8, 0},
    {"labels every 3rd frame", 3, 0.06},
    {"labels every frame", 1, 0.08},
}};

class UiFlow final : public Flow<UiView> {
public:
    const UiView& project(const World& world) override {
        const System& system = world.resource<System>();
        return system.view.frame == system.telemetry.frame ? system.view : nothing_;
    }

private:
    UiView nothing_;
};

class UiLane final : public Lane {
public:
    LaneResult initialize(const Services& services) override {
        gpu_ = &services.get<Gpu>();
        gpu_->device().resident<UiPass>();
        return {};
    }

    LaneResult prepare(const LaneContext& context) override {
        place_labels(context.bus.get<UiView>().labels, context.bus.get<RenderView>().views, labels_);
        return {};
    }

    LaneResult execute(LaneContext& context) override {
        const RenderView& scene = context.bus.get<RenderView>();
        const UiView& view = context.bus.get<UiView>();
        if (!view.atlas || scene.screen.empty()) return {};
        const SceneViews* drawn = context.bus.find<SceneViews>();
        const std::span<const SceneTargets> targets = drawn ? std::span(drawn->all) : std::span<const SceneTargets>();
        auto& pass = gpu_->device().resident<UiPass>();
        pass.add(context.output<FrameGraph>(), view, labels_, scene, targets, context.agent);
        context.output<UiOutput>() = {pass.quads(), pass.draws(), ui_levels[context.level].refresh_interval};
        return {};
    }

    void cleanup() override { labels_.clear(); }

private:
    Gpu* gpu_ = nullptr;
    std::vector<PlacedLabel> labels_;
};

/// Its levels differ in how often the labels in the world are refreshed. They follow their points in every frame.
class UiAgent final : public Agent {
public:
    Offer offer() override {
        Offer offer{.name = std::string(entries::ui), .after = {entries::post}, .importance = Importance::critical};
        for (const UiLevel& level : ui_levels) {
            offer.levels.push_back({&lane_,
                                    {.name = level.name,
                                     .quality = level.quality,
                                     .cost = {0.02 + 0.2 / level.refresh_interval, 0.01},
                                     .fixed = {0.01, 0.05}}});
        }
        return offer;
    }

    /// In hundreds of labels.
    Workload workload(const LaneBus& bus) const override {
        const UiView& view = bus.get<UiView>();
        return {static_cast<double>(view.labels.size()) / 100, 0, !view.layers.empty() || !view.labels.empty()};
    }

private:
    UiLane lane_;
};

}  // namespace
}  // namespace ui::detail

float Ui::pixels_per_unit() const { return system_.pixels_per_unit(); }

ui::Rect Ui::rect(Entity node) const {
    const ui::detail::Item* item = system_.tree.find(node);
    return item && item->shown() ? item->rect() : ui::Rect{};
}

Entity Ui::pick(Vec2 pixel) const {
    const ui::detail::Item* item = system_.interaction.pick(pixel);
    return item ? item->entity : Entity{};
}

Entity Ui::hovered() const { return system_.interaction.hovered; }
Entity Ui::focused() const { return system_.interaction.focus; }
void Ui::focus(Entity widget) { system_.interaction.wanted_focus = widget; }
Entity Ui::menu() const { return system_.interaction.menu; }

Ui::Stats Ui::stats() const { return system_.stats; }

void UiPlugin::install(World& world) {
    if (auto* gpu = world.find_resource<Gpu>()) gpu->shaders().define("tactus/quads.wgsl", ui::embedded::quads_wgsl);
    world.add_resource<ui::Theme>();
    auto& system = world.add_resource<ui::detail::System>(world, std::move(host_));
    system.input.filter = [&system](const InputEvent& event) { return system.interaction.filter(event); };
    world.add_to_snapshots([&system] { return [&system] { system.start_again(); }; });

    auto& schedule = world.resource<Schedule>();
    schedule.insert_before(entries::apply_commands, std::string(entries::ui_input),
                           [&system](World&) { system.interaction.dispatch(); });
    std::string_view last = entries::cache_instances;
    const auto then = [&](std::string_view name, const SystemSource& step) {
        schedule.insert_after(std::exchange(last, name), std::string(name), step);
    };
    then(entries::ui_overlay,
         [&system](World& all) { system.overlay.update(all, system.settings, system.host.display_scale()); });
    then(entries::ui_sync, [&system](World&) {
        ui::detail::show_nameplates(system.world);
        ui::detail::show_scene_widgets(system.world);
        system.sync();
    });
    then(entries::ui_layout, [&system](World&) { system.layout(); });
    then(entries::ui_picking, [&system](World&) { system.interaction.settle(); });
    then(entries::ui_paint, [&system](World&) { system.paint(); });
    schedule.add_flow<ui::detail::UiFlow>(std::string(entries::ui_view));
    schedule.add_agent<ui::detail::UiAgent>();
    const auto drain = [&system](World&, const ui::detail::UiOutput& output) { system.drain(output); };
    schedule.add_drain<ui::detail::UiOutput>(std::string(entries::ui_stats), drain)
        .after(entries::ui)
        .priority(drain_priority);
}

}  // namespace tactus
