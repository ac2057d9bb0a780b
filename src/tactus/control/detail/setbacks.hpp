#pragma once

#include <optional>
#include <span>
#include <vector>

#include <tactus/control/detail/messages.hpp>

namespace tactus::control::detail {

/// Remembers the upgrades that had to be undone, so that the picture stays steady even where the model is wrong.
///
/// An upgrade that was undone needs more room than it had then, and twice as much more after each failure in a row.
///
/// A workload can echo a change of level a few frames later, as a count of what the GPU drew does, and make a level
/// that fits look as if it did not. Once an upgrade of a knob has raised such a false alarm, its upgrades get a trial:
/// for their first frames they are judged by what is measured, which is long enough to learn better.
class Setbacks {
public:
    void add(const Knob& knob) { records_.push_back({.knob = &knob}); }
    /// The frame side has changed a level.
    void moved(int knob, int from, int to, const Reason& reason, double now_seconds);
    void measured(std::span<const Measured> samples, const Finished& frame, bool shared_cores);
    /// The game has changed the rules, so the last step down says nothing of the next change.
    void end_rest() { rest_.reset(); }

    /// Comes before each plan, with what the present levels use.
    void update(const Use& use, const Use& enter, const Use& stay, double frame_ms, double now_seconds);
    /// Comes after it, with what the planned levels leave of `enter`.
    void proposed(Menu menu, const Levels& from, const Levels& to, const Use& headroom);

    /// Whether a move that adds `extra` has to wait. For a moment after a step down that a climbing load or an upgrade
    /// caused, no upgrade takes from the processor that was short, unless the load has eased.
    bool defers(int knob, int from, int to, const Use& extra) const;
    /// The time that the move needs beyond its price.
    Use surcharge(Menu menu, int knob, int from, int to) const;
    /// How far predictions may overdraw the frame. It is zero except during a trial.
    Use grace() const;

private:
    struct Attempt {
        int level = 0;
        double seconds = 0;
        /// As predicted for the frame and for the level, and the longest frame that was measured.
        Use headroom, price, longest;
        int frames = 0;
        /// A prediction that was not far over the frame caused a step down in its first frames.
        bool alarmed = false;
        bool undone = false, all_measured = false;
    };
    struct Failure {
        /// The lowest level that has failed in a row, and the last.
        int level = 0, tried_level = 0;
        int in_a_row = 0;
        Resource resource = cpu;
        double seconds = 0, headroom_ms = 0, price_ms = 0;
    };
    struct Record {
        const Knob* knob = nullptr;
        Use proposed_price;
        std::optional<Attempt> attempt;
        std::optional<Failure> failure;
        /// The level that it last gave up for another knob's sake, and when. If the trade fails it may return at once.
        int traded_level = -1;
        double traded_seconds = 0;
        bool echoes = false, on_trial = false;

        bool raises(int from, int to) const { return knob->levels[to].quality > knob->levels[from].quality; }
        bool repeats(int level) const { return failure && !raises(level, failure->level); }
    };
    struct Rest {
        Resource resource = cpu;
        double seconds = 0;
        std::optional<double> headroom_ms;
    };

    /// How long a moment lasts: 0.75 s, but from 12 to 45 frames.
    double brief_seconds() const;
    /// `fullness` is the predicted use as a share of what was allowed.
    void begin_rest(Resource resource, double fullness, double now_seconds);
    void review(Record& record, const Use& stay);

    std::vector<Record> records_;
    std::optional<Rest> rest_;
    Use proposed_headroom_;
    double frame_ms_ = 1, seconds_ = 0;
    /// When the last two step downs were.
    double last_fall_seconds_ = -1e9, earlier_fall_seconds_ = -1e9;
};

}  // namespace tactus::control::detail
