#include <tactus/frame/detail/agent_driver.hpp>
#include <tactus/frame/schedule.hpp>

namespace tactus {
namespace {
/// What every capturing system is taken to write.
struct CapturedState {};
}  // namespace

Entry::Entry(std::string name, std::string_view phase, Kind kind, bool& schedule_changed)
    : name_(std::move(name)), phase_(phase), kind_(kind), schedule_changed_(schedule_changed) {}

Entry::~Entry() = default;

Entry& Entry::changed() {
    schedule_changed_ = true;
    return *this;
}

Entry& Entry::in(std::string_view phase) {
    if (phase == phases::tick && knob_ >= 0 && kind_ == Kind::system) {
        misuse("'{}' adapts, so it cannot run in the tick: the simulation must not depend on quality", name_);
    }
    phase_ = phase;
    return changed();
}

Entry& Entry::after(std::string_view other) {
    after_.emplace_back(other);
    return changed();
}

Entry& Entry::before(std::string_view other) {
    before_.emplace_back(other);
    return changed();
}

Entry& Entry::needs(std::string_view other) {
    needs_.emplace_back(other);
    return after(other);
}

Entry& Entry::importance(Importance importance) {
    importance_ = importance;
    return changed();
}

Entry& Entry::priority(int priority) {
    priority_ = priority;
    return changed();
}

Entry& Entry::in_mode(std::string_view mode) {
    modes_.emplace_back(mode);
    return changed();
}

Entry& Entry::enabled(bool enabled) {
    if (enabled_ == enabled) return *this;
    enabled_ = enabled;
    return changed();
}

Entry& Entry::suspended(bool suspended) {
    if (suspended_ == suspended) return *this;
    suspended_ = suspended;
    return changed();
}

Entry& Entry::declare() {
    declares_ = true;
    return changed();
}

Entry& Entry::isolated() {
    isolated_ = true;
    return changed();
}

Entry& Entry::workload(std::function<double(const World&)> estimate) {
    if (knob_ < 0 || kind_ != Kind::system) misuse("'{}' is not an adaptive system, so it has no workload", name_);
    workload_ = std::move(estimate);
    return *this;
}

void Entry::settle_access() {
    access_ = declared_;
    for (const auto& system : systems_) {
        access_.include(system->access);
        if (system->captures && !isolated_) access_.write<CapturedState>();
    }
    if (declares_) access_.exclusive = false;
    if (kind_ == Kind::hook || access_.allows(type_index<Schedule>(), true)) access_.exclusive = true;
}

}  // namespace tactus
