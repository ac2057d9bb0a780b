#include "clip_menu.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace tactus::tools {
namespace {

bool varies(const AnimationCurve& curve) {
    const auto width = static_cast<std::ptrdiff_t>(curve.values.size() / curve.times.size());
    return !std::equal(curve.values.begin() + width, curve.values.end(), curve.values.begin());
}

}  // namespace

void ClipMenu::list(const ModelData& model) {
    const std::string before = choices_.empty() ? "" : label();
    choices_.clear();
    Choice all{.label = "all", .moves = true};
    std::set<std::pair<std::uint32_t, AnimationChannel::Property>> moved;
    std::set<std::string_view> names;
    bool clash = false;
    for (const AnimationData& clip : model.animations) {
        const std::string number = std::to_string(choices_.size());
        const std::string& name = !clip.name.empty() && names.insert(clip.name).second ? clip.name : number;
        choices_.push_back({name, {name}, number, std::ranges::any_of(clip.curves, varies)});
        all.clips.push_back(name);
        for (const AnimationChannel& channel : clip.channels)
            clash |= !moved.emplace(channel.node, channel.property).second;
    }
    if (!clash && all.clips.size() > 1 && all.clips.size() <= animation::most_layers)
        choices_.insert(choices_.begin(), all);
    choices_.push_back({"none"});
    const auto moving = std::ranges::find(choices_, true, &Choice::moves);
    chosen_ = moving == choices_.end() ? 0 : static_cast<std::size_t>(moving - choices_.begin());
    std::ignore = choose(before);
}

Result<> ClipMenu::choose(std::string_view name) {
    if (name.empty()) return {};
    auto found = std::ranges::find(choices_, name, &Choice::label);
    if (found == choices_.end()) found = std::ranges::find(choices_, name, &Choice::number);
    if (found == choices_.end()) {
        std::string labels;
        for (const Choice& choice : choices_) labels += text("{}'{}'", labels.empty() ? "" : ", ", choice.label);
        return fail("there is no clip called '{}'. Choose from {}", name, labels);
    }
    chosen_ = static_cast<std::size_t>(found - choices_.begin());
    return {};
}

void ClipMenu::turn(int steps) { chosen_ = (chosen_ + choices_.size() + steps) % choices_.size(); }

std::optional<Animator> ClipMenu::animator() const {
    if (choices_[chosen_].clips.empty()) return std::nullopt;
    Animator made;
    for (unsigned layer = 0; const std::string& clip : choices_[chosen_].clips) {
        made.play(clip, {.fade_seconds = 0, .layer = layer++});
    }
    return made;
}

void ClipMenu::pause_at(Animator& playing, float seconds) const {
    for (unsigned layer = 0; layer < choices_[chosen_].clips.size(); ++layer) playing.seek(seconds, layer);
    playing.speed = 0;
}

}  // namespace tactus::tools
