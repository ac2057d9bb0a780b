#pragma once

#include <optional>
#include <vector>

#include <tactus/control/detail/messages.hpp>

namespace tactus::control::detail {

/// Keeps the picture steady where the cost model is wrong, by two rules that need no model. An upgrade that had to be
/// undone backs off exponentially. And a step down that will probably be followed by another starts a cooldown.
class Backoff {
public:
    void add(const Knob& knob) { records_.push_back({.knob = &knob}); }
    /// The frame side has changed a level.
    void moved(int knob, int from, int to, const Reason& reason, double now_seconds);
    /// The game has changed the rules, so the last step down says nothing of the next change.
    void end_cooldown() { cooldown_.reset(); }

    /// Comes before each plan, with what the present levels use.
    void update(const Usage& usage, const Usage& enter, const Usage& stay, double frame_ms, double now_seconds);
    /// Comes after it, with what the planned levels leave of `enter`.
    void planned(Menu menu, const Levels& from, const Levels& to, const Usage& headroom);

    /// Whether a move that adds `extra` has to wait for the cooldown.
    bool is_cooling(int knob, int from, int to, const Usage& extra) const;
    /// The time that the move needs beyond its price, since it has failed before.
    Usage penalty(Menu menu, int knob, int from, int to) const;

private:
    struct Upgrade {
        int level = 0;
        double seconds = 0;
        /// As predicted: what it would leave of the frame, and what the level would cost.
        Usage headroom, price;
    };
    struct Failure {
        Upgrade upgrade;
        /// The lowest level that has failed in a row.
        int level = 0;
        int count = 0;
        Resource resource = cpu;
    };
    struct Record {
        const Knob* knob = nullptr;
        Usage planned_price;
        std::optional<Upgrade> upgrade;
        std::optional<Failure> failure;

        bool raises(int from, int to) const { return knob->levels[to].quality > knob->levels[from].quality; }
        bool has_failed(int level) const { return failure && !raises(level, failure->level); }
    };
    struct Cooldown {
        Resource resource = cpu;
        double seconds = 0;
        std::optional<double> headroom_ms;
    };

    double cooldown_seconds() const;
    /// Whether the upgrade is so recent that a step down is its fault.
    bool is_on_trial(const Record& record, double now_seconds) const;
    /// `overload` is the predicted use as a share of what was allowed.
    void note_overload(Resource resource, double overload, double now_seconds);

    std::vector<Record> records_;
    std::optional<Cooldown> cooldown_;
    Usage planned_headroom_;
    double frame_ms_ = 1, seconds_ = 0, plan_interval_seconds_ = 0;
    /// When the last two step downs were.
    double last_fall_seconds_ = -1e9, earlier_fall_seconds_ = -1e9;
};

}  // namespace tactus::control::detail
