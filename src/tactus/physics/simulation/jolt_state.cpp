#include <algorithm>

#include <tactus/ecs/detail/bytes.hpp>
#include <tactus/physics/detail/checks.hpp>
#include <tactus/physics/simulation/jolt_state.hpp>

namespace tactus::physics::jolt {
namespace {

using tactus::detail::require_intact;

/// Which parts it has, the last step's length, and gravity.
constexpr std::size_t head_bytes = 17;
constexpr std::uint8_t all_but_bodies = 13;
constexpr std::uint16_t most_cached_points = 4;

class StateReader {
public:
    explicit StateReader(std::string_view bytes, bool checking = true) : rest(bytes), checking_(checking) {}

    template <class Number>
    Number get() {
        Number number{};
        require_intact(rest.size() >= sizeof number, "the solver's state is cut short");
        rest.remove_prefix(rest.copy(reinterpret_cast<char*>(&number), sizeof number));
        return number;
    }
    void floats(std::size_t count, float most = 1e15F) {
        if (!checking_) return rest.remove_prefix(std::min(rest.size(), count * sizeof(float)));
        for (; count > 0; --count)
            require_intact(std::abs(get<float>()) <= most, "a number of the solver's is out of range");
    }
    template <class Number>
    void flag() {
        require_intact(get<Number>() <= 1, "a flag of the solver's is out of range");
    }
    /// It names two bodies and a part of each.
    std::pair<BodyId, BodyId> manifold_key() {
        const auto words = get<std::array<BodyId, 4>>();
        return {words[0], words[2]};
    }
    /// A pair of bodies, with the manifolds where they touch.
    std::pair<BodyId, BodyId> cached_pair() {
        const std::pair<BodyId, BodyId> pair{get<BodyId>(), get<BodyId>()};
        floats(6);
        for (auto manifolds = get<std::uint32_t>(); manifolds > 0; --manifolds) {
            require_intact(manifold_key() == pair, "a cached contact is of other bodies than its pair");
            const auto points = get<std::uint16_t>();
            require_intact(points >= 1 && points <= most_cached_points,
                           "a cached contact has an impossible number of points");
            floats(3, 1.01F);
            floats(std::size_t{9} * points);
        }
        return pair;
    }

    std::string_view rest;

private:
    bool checking_;
};

void check_constraint(StateReader& reader, Joint::Kind kind) {
    reader.flag<std::uint8_t>();
    if (kind == Joint::Kind::fixed) return reader.floats(6);
    if (kind == Joint::Kind::distance) return reader.floats(4);
    // The impulses, and then the motor with its two targets.
    reader.floats(7);
    reader.flag<std::uint32_t>();
    reader.floats(2);
}

}  // namespace

void check_body_bytes(std::string_view bytes, BodyId id, Motion motion) {
    require_intact(bytes.size() == body_bytes(motion), "a body's state has the wrong size");
    StateReader reader(bytes);
    require_intact(reader.get<BodyId>() == id, "a body's state is another's");
    require_intact(reader.get<std::uint8_t>() <= (motion == Motion::fixed ? 0 : 1), "a static body is awake");
    const auto pose = reader.get<std::array<float, 7>>();
    require_intact(is_pose({{pose[0], pose[1], pose[2]}, {pose[6], pose[3], pose[4], pose[5]}}),
                   "a body is out of range");
    if (motion == Motion::fixed) return;
    // Velocities, forces, and the spheres and the timer that test for sleep.
    reader.floats(6, 1e12F);
    reader.floats(19);
    reader.flag<std::uint8_t>();
}

void check_system_bytes(std::string_view bytes, Slot slots, std::span<const Joint::Kind> constraints) {
    StateReader reader(bytes);
    require_intact(reader.get<std::uint8_t>() == all_but_bodies, "the solver's state has other parts");
    const auto seconds = reader.get<float>();
    require_intact(seconds == 0 || (seconds >= 1e-5F && seconds <= 1), "the solver's last step is out of range");
    reader.floats(3, 1e9F);
    const auto check_pair = [slots](std::pair<BodyId, BodyId> pair) {
        require_intact(slot_in(pair.first) < slots && slot_in(pair.second) < slots, "a cached contact has no body");
    };
    for (auto pairs = reader.get<std::uint32_t>(); pairs > 0; --pairs) check_pair(reader.cached_pair());
    for (auto swept = reader.get<std::uint32_t>(); swept > 0; --swept) check_pair(reader.manifold_key());
    require_intact(reader.get<std::uint32_t>() == constraints.size(), "the solver has other joints");
    for (std::uint32_t index = 0; index < constraints.size(); ++index) {
        require_intact(reader.get<std::uint32_t>() == index, "the solver has other joints");
        check_constraint(reader, constraints[index]);
    }
    require_intact(reader.rest.empty(), "the solver's state goes on after its end");
}

std::string without_contacts(std::string_view bytes, FunctionRef<bool(Slot)> gone) {
    std::string kept(bytes.substr(0, head_bytes));
    StateReader reader(bytes.substr(head_bytes), false);
    for (const auto read : {&StateReader::cached_pair, &StateReader::manifold_key}) {
        std::uint32_t count = 0;
        const std::size_t count_at = kept.size();
        kept.append(sizeof count, '\0');
        for (auto left = reader.get<std::uint32_t>(); left > 0; --left) {
            const std::string_view start = reader.rest;
            const auto [first, second] = (reader.*read)();
            if (gone(slot_in(first)) || gone(slot_in(second))) continue;
            kept += start.substr(0, start.size() - reader.rest.size());
            ++count;
        }
        kept.replace(count_at, sizeof count, reinterpret_cast<const char*>(&count), sizeof count);
    }
    return kept += reader.rest;
}

}  // namespace tactus::physics::jolt
