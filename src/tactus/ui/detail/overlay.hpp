#pragma once

#include <optional>
#include <vector>

#include <tactus/control/governor.hpp>
#include <tactus/frame/telemetry.hpp>
#include <tactus/ui/ui.hpp>

namespace tactus::ui::detail {

/// The performance overlay. It is ordinary UI, which exists only while it is shown.
class Overlay {
public:
    /// With `as_menu` it takes the keyboard, the gamepad and the pointer.
    void toggle(Ui& settings, bool as_menu);
    void update(World& world, Ui& settings, float display_scale);
    /// After a snapshot is restored, which may have taken its nodes away or brought older ones back.
    void forget();

private:
    /// The dearest few of some timings.
    struct Ranking {
        Element names, times;
        std::vector<std::pair<const Timing*, Duration>> totals;

        void refresh(const Telemetry::Named<Timing>& timings, std::uint64_t frames);
    };

    struct KnobRow {
        Element row, meter, list;
    };

    void build(World& world);
    void refresh(World& world);
    void refresh_gpu(const World& world, std::size_t frames);
    void refresh_agents(World& world);
    void refresh_decisions(const control::Governor& governor);

    Element root_, rate_, cpu_, gpu_, gpu_note_, budget_, note_, agents_, decisions_;
    Ranking systems_, passes_;
    std::vector<KnobRow> knobs_;
    std::optional<std::uint64_t> decisions_seen_;
    Duration refreshed_{};
    std::uint64_t refreshed_frame_ = 0;
    bool as_menu_ = false, restored_ = false;
};

}  // namespace tactus::ui::detail
