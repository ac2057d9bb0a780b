// A sample is a list of items. Each starts with a number: its kind, and eight times its action's place, counted from 1.
// With a place of 0, the hash of the name follows.
#include <algorithm>
#include <cmath>

#include <tactus/ecs/detail/bytes.hpp>
#include <tactus/ecs/state_hash.hpp>
#include <tactus/net/protocol.hpp>
#include <tactus/online/detail/sample_codec.hpp>

namespace tactus::online {
namespace {

enum class Item : std::uint8_t { full, full_opposite, partial, tap, signal, motion };

constexpr float action_steps = 32767, steps_in_pixel = 8, most_motion = 1e5F;

template <class Number>
void append_raw(std::string& bytes, Number number) {
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

template <class Number>
Number take_raw(detail::ByteReader& reader) {
    Number number{};
    reader.take(sizeof number).copy(reinterpret_cast<char*>(&number), sizeof number);
    return number;
}

Input::Sample::Value& action_in(Input::Sample& sample, std::uint32_t id) {
    const auto found = std::ranges::find(sample.actions, id, &Input::Sample::Value::id);
    return found != sample.actions.end() ? *found : sample.actions.emplace_back(id);
}

}  // namespace

SampleCodec::SampleCodec(const Bindings& bindings) {
    for (const Bindings::Action& action : bindings.actions()) actions_.push_back(detail::name_hash(action.name));
    std::ranges::sort(actions_);
}

std::uint64_t SampleCodec::digest() const {
    std::uint64_t digest = 0;
    for (const std::uint32_t id : actions_) digest = scramble(digest + id);
    return digest;
}

std::string SampleCodec::encode(Input::Sample& sample) const {
    std::string bytes;
    const auto add = [&](Item kind, std::uint32_t id, auto... values) {
        const std::size_t before = bytes.size();
        const auto found = kind == Item::signal ? actions_.end() : std::ranges::find(actions_, id);
        const std::size_t place = found == actions_.end() ? 0 : 1 + static_cast<std::size_t>(found - actions_.begin());
        detail::write_number(bytes, 8 * place + std::to_underlying(kind));
        if (place == 0) append_raw(bytes, id);
        (append_raw(bytes, values), ...);
        const bool fits = bytes.size() <= net::most_sample_bytes;
        if (!fits) bytes.resize(before);
        return fits;
    };
    const glm::ivec2 motion = glm::round(glm::clamp(sample.mouse_motion, -most_motion, most_motion) * steps_in_pixel);
    if (motion != glm::ivec2(0)) {
        detail::write_number(bytes, std::to_underlying(Item::motion));
        bytes += detail::to_bytes(motion.x) + detail::to_bytes(motion.y);
    }
    for (const auto& [id, value, tapped] : sample.actions) {
        const auto steps = static_cast<std::int16_t>(std::round(std::clamp(value, -1.0F, 1.0F) * action_steps));
        if (std::abs(value) >= 1) {
            add(value > 0 ? Item::full : Item::full_opposite, id);
        } else if (steps != 0) {
            add(Item::partial, id, steps);
        }
        if (tapped) add(Item::tap, id);
    }
    auto signal = sample.signals.begin();
    while (signal != sample.signals.end() && add(Item::signal, signal->id, signal->value)) ++signal;
    sample.signals.erase(sample.signals.begin(), signal);
    return bytes;
}

Input::Sample SampleCodec::decode(int player, std::string_view bytes, bool repeated) const {
    Input::Sample sample{player};
    try {
        for (detail::ByteReader reader(bytes); !reader.at_end();) {
            const std::uint64_t head = reader.number(), place = head / 8;
            const auto kind = static_cast<Item>(head % 8);
            detail::require_intact(kind <= Item::motion && place <= actions_.size(), "an item is unknown");
            if (kind == Item::motion) {
                glm::ivec2 steps{0};
                reader.read(describe<int>(), &steps.x);
                reader.read(describe<int>(), &steps.y);
                if (!repeated) sample.mouse_motion = Vec2(steps) / steps_in_pixel;
                continue;
            }
            const std::uint32_t id = place == 0 ? take_raw<std::uint32_t>(reader) : actions_[place - 1];
            if (kind == Item::signal) {
                const auto value = take_raw<float>(reader);
                if (!repeated) sample.signals.push_back({id, value});
            } else if (kind == Item::tap) {
                if (!repeated) action_in(sample, id).tapped = true;
            } else if (kind == Item::partial) {
                action_in(sample, id).value = static_cast<float>(take_raw<std::int16_t>(reader)) / action_steps;
            } else {
                action_in(sample, id).value = kind == Item::full ? 1 : -1;
            }
        }
        return sample.fault().empty() ? sample : Input::Sample{player};
    } catch (const detail::DamagedBytes&) {
        return {player};
    }
}

}  // namespace tactus::online
