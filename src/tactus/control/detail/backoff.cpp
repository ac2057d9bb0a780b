#include <algorithm>
#include <cmath>

#include <tactus/control/detail/backoff.hpp>

namespace tactus::control::detail {
namespace {

double backoff_seconds(int failures) { return tuning::backoff::first_seconds * std::pow(3, failures - 1); }

}  // namespace

double Backoff::cooldown_seconds() const {
    using namespace tuning::backoff;
    return std::clamp(tuning::backoff::cooldown_seconds, trial_frames * frame_ms_ / 1000,
                      most_cooldown_frames * frame_ms_ / 1000);
}

bool Backoff::is_on_trial(const Record& record, double now_seconds) const {
    // Moves are heard of only when it is time for a plan.
    const double trial_seconds = tuning::backoff::trial_frames * frame_ms_ / 1000 + plan_interval_seconds_;
    return record.upgrade && now_seconds - record.upgrade->seconds <= trial_seconds;
}

void Backoff::note_overload(Resource resource, double overload, double now_seconds) {
    // A load that creeps over the limit twice running will climb on. Otherwise it pays to rearrange at once.
    if (now_seconds > last_fall_seconds_) earlier_fall_seconds_ = last_fall_seconds_;
    const bool climbs =
        overload < 1 + tuning::backoff::eased_share && now_seconds - earlier_fall_seconds_ < cooldown_seconds();
    const bool follows_upgrade =
        std::ranges::any_of(records_, [&](const Record& record) { return is_on_trial(record, now_seconds); });
    if (follows_upgrade || climbs) cooldown_ = {resource, now_seconds};
}

void Backoff::moved(int knob, int from, int to, const Reason& reason, double now_seconds) {
    Record& record = records_[knob];
    const bool forced = reason.cause == Cause::cpu || reason.cause == Cause::gpu || reason.cause == Cause::cpu_and_gpu;
    if (forced && !record.raises(from, to)) {
        const Resource resource = reason.cause == Cause::gpu ? gpu : cpu;
        note_overload(resource, double(reason.predicted) / frame_ms_, now_seconds);
        last_fall_seconds_ = now_seconds;
        if (is_on_trial(record, now_seconds)) {
            // Tries of ever lower levels, or far apart, are not the same mistake.
            const bool again =
                record.has_failed(record.upgrade->level) &&
                now_seconds - record.failure->upgrade.seconds < 4 * backoff_seconds(record.failure->count);
            record.failure = {.upgrade = *record.upgrade,
                              .level = again ? record.failure->level : record.upgrade->level,
                              .count = again ? std::min(record.failure->count + 1, tuning::backoff::most_failures) : 1,
                              .resource = resource};
        }
    }
    record.upgrade.reset();
    if (record.raises(from, to) && reason.cause != Cause::start && reason.cause != Cause::game)
        record.upgrade = {to, now_seconds, planned_headroom_, record.planned_price};
}

void Backoff::update(const Usage& usage, const Usage& enter, const Usage& stay, double frame_ms, double now_seconds) {
    using namespace tuning::backoff;
    frame_ms_ = frame_ms;
    plan_interval_seconds_ = now_seconds - seconds_;
    seconds_ = now_seconds;
    for (Record& record : records_) {
        const bool has_held = record.upgrade && now_seconds - record.upgrade->seconds > first_seconds;
        if (has_held && record.has_failed(record.upgrade->level)) record.failure.reset();
    }
    if (cooldown_) {
        const double room_ms = enter[cooldown_->resource] - usage[cooldown_->resource];
        if (!cooldown_->headroom_ms) cooldown_->headroom_ms = room_ms;
        const bool eased = room_ms > std::min(*cooldown_->headroom_ms + eased_share * frame_ms, ample_share * frame_ms);
        if (eased || now_seconds - cooldown_->seconds > cooldown_seconds()) cooldown_.reset();
    }
    for (const Resource resource : {cpu, gpu})
        if (usage[resource] > stay[resource]) note_overload(resource, usage[resource] / stay[resource], now_seconds);
}

void Backoff::planned(Menu menu, const Levels& from, const Levels& to, const Usage& headroom) {
    if (from == to) return;
    planned_headroom_ = headroom;
    for (std::size_t k = 0; k < records_.size(); ++k)
        records_[k].planned_price = menu[k].options[to[k]].own + menu[k].options[to[k]].coupled;
}

bool Backoff::is_cooling(int knob, int from, int to, const Usage& extra) const {
    return cooldown_ && records_[knob].raises(from, to) && extra[cooldown_->resource] > frame_ms_ / 1000;
}

Usage Backoff::penalty(Menu menu, int knob, int from, int to) const {
    const Record& record = records_[knob];
    if (!record.raises(from, to) || !record.has_failed(to)) return {};
    const auto& [upgrade, level, count, resource] = *record.failure;
    if (seconds_ - upgrade.seconds > backoff_seconds(count)) return {};
    // What the model has learnt since is in the price already.
    const Option& tried = menu[knob].options[upgrade.level];
    const double learnt_ms = std::max((tried.own + tried.coupled)[resource] - upgrade.price[resource], 0.0);
    const double wanted_ms =
        std::max(upgrade.headroom[resource], 0.0) + std::ldexp(tuning::backoff::first_share * frame_ms_, count - 1);
    Usage extra;
    extra[resource] = std::max(wanted_ms - learnt_ms, 0.0);
    return extra;
}

}  // namespace tactus::control::detail
