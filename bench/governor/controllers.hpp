#pragma once

#include <memory>

#include "plant.hpp"

namespace tactus::bench {

/// The share of late frames that every controller is allowed.
inline constexpr double late_share = 0.003;

struct Report {
    Levels levels{};
    PerKnob<double> workload{};
    PerKnob<Cost> knobs;
    Cost other, total;
};

struct Controller {
    virtual ~Controller() = default;
    virtual Levels choose(const PerKnob<double>& workload) = 0;
    virtual void report(const Report&) {}
    virtual void think(double /*now_seconds*/) {}
};

std::unique_ptr<Controller> make_tactus(const Plant& plant, bool gpu_total_only);

// Each rival is written from a published description of its method, and is not the product that it is named after.

std::unique_ptr<Controller> make_preset(const Levels& preset);
/// Dynamic resolution as in Valve's Lab renderer: down two steps on one frame over 90%, up one after three under 70%.
/// The other knobs stay at the preset.
std::unique_ptr<Controller> make_resolution_only(const Plant& plant, const Levels& preset);
/// One step at a time on a long average, as in Unity's Adaptive Performance. Unlike it, this one starts from the
/// preset, sheds once the average passes 90%, and checks for room before it restores.
std::unique_ptr<Controller> make_stepper(const Plant& plant, const Levels& preset);
/// Negotiated envelopes as in Khora's later GORNA, without its stable mode: guesses rescaled by measurement, upgrades
/// taken by quality per millisecond up to 90% of the frame, 80% of the slack shared out, and each knob picking the best
/// level that fits its envelope at this frame's workload.
std::unique_ptr<Controller> make_envelopes(const Plant& plant);

}  // namespace tactus::bench
