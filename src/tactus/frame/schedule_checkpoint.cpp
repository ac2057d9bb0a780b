// Taking back the edits to a schedule.
#include <algorithm>
#include <tuple>

#include <tactus/frame/schedule.hpp>

namespace tactus {

struct Schedule::Checkpoint {
    static auto settings_of(Entry& entry) {
        return std::tie(entry.phase_, entry.after_, entry.before_, entry.needs_, entry.modes_, entry.importance_,
                        entry.priority_, entry.enabled_);
    }

    /// In the order of the schedule, each with what puts its settings back.
    std::vector<std::pair<const Entry*, Restorer>> entries;
    /// Those of them that have since been removed or replaced.
    Entries displaced;
    std::vector<std::string> phases;
    std::size_t plugins = 0;
};

void Schedule::checkpoint() {
    auto made = std::make_shared<Checkpoint>();
    for (const std::unique_ptr<Entry>& entry : entries_) {
        const auto remember_all = [](auto&... settings) { return remember(settings...); };
        made->entries.emplace_back(entry.get(), std::apply(remember_all, Checkpoint::settings_of(*entry)));
    }
    made->phases = phases_;
    made->plugins = plugins_.size();
    if (checkpoint_) std::ranges::move(checkpoint_->displaced, std::back_inserter(retired_));
    checkpoint_ = std::move(made);
}

void Schedule::retire(std::unique_ptr<Entry> entry) {
    const auto is_this = [&](const auto& noted) { return noted.first == entry.get(); };
    const bool may_return = checkpoint_ && std::ranges::any_of(checkpoint_->entries, is_this);
    (may_return ? checkpoint_->displaced : retired_).push_back(std::move(entry));
}

void Schedule::roll_back() {
    if (!checkpoint_) misuse("the schedule has no checkpoint to roll back to");
    for (std::size_t i = plugins_.size(); i > checkpoint_->plugins; --i) plugins_[i - 1]->shutdown(world_);
    const std::shared_ptr<Checkpoint> earlier = std::move(checkpoint_);
    Entries all = std::exchange(entries_, {});
    std::ranges::move(earlier->displaced, std::back_inserter(all));
    for (const auto& [entry, restore_settings] : earlier->entries) {
        entries_.push_back(std::move(*std::ranges::find(all, entry, &std::unique_ptr<Entry>::get)));
        restore_settings();
    }
    // As at the end: the newest go first, and entries before the plugins that they may refer to.
    while (!all.empty()) all.pop_back();
    retired_.clear();
    while (plugins_.size() > earlier->plugins) plugins_.pop_back();
    phases_ = earlier->phases;
    changed_ = true;
}

}  // namespace tactus
