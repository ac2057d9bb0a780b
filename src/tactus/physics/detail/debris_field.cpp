#include <algorithm>

#include <tactus/physics/detail/checks.hpp>
#include <tactus/physics/detail/debris_field.hpp>

namespace tactus::physics {
namespace {

constexpr float freezing_distance = 30;
constexpr float shrinking_seconds = 0.5F;
/// A body that went further than this between two steps is put there, and sweeps no debris along.
constexpr float longest_sweep = 3;
/// About a millisecond's worth. In a large level the first pieces wait a few ticks for the rest.
constexpr std::size_t most_new_stand_ins_per_step = 1024;

}  // namespace

void DebrisField::Half::note(Slot body) {
    if (!simulation) return;
    StandIn& stand_in = grown_to(stand_ins, body);
    if (!stand_in.stale) stale.push_back(body);
    stand_in.stale = true;
}

void DebrisField::add(Entity entity, BodyDescription description, float lifetime_seconds) {
    remove(entity);
    const std::uint32_t smaller = halves_[1].pieces.size() < halves_[0].pieces.size() ? 1 : 0;
    Half& half = halves_[smaller];
    grown_to(places_, entity.slot()) = {smaller, static_cast<Slot>(half.pieces.size())};
    const Placement start = description.pose;
    half.pieces.push_back({entity, std::move(description), start, lifetime_seconds, added_++});
    ++half.awake;
}

void DebrisField::remove(Entity entity) {
    if (entity.slot() >= places_.size() || places_[entity.slot()].piece == no_slot) return;
    const Place place = places_[entity.slot()];
    Half& half = halves_[place.half];
    Piece& piece = half.pieces[place.piece];
    if (const Slot slot = piece.description.slot; slot != no_slot) {
        half.batch.removed_bodies.push_back(slot);
        half.slots.release(slot);
    }
    std::swap(piece, half.pieces.back());
    places_[piece.entity.slot()] = place;
    if (piece.description.slot != no_slot) half.piece_of[piece.description.slot] = place.piece;
    half.pieces.pop_back();
    places_[entity.slot()] = {};
}

void DebrisField::tick(const PhysicsView& view, DebrisDetail detail, DebrisPoses& poses) {
    make_room(poses);
    for (std::size_t i = 0; i < halves_.size(); ++i) {
        Half& half = halves_[i];
        if (half.pieces.empty()) half.awake = 0;
        const bool was_ahead = std::exchange(half.ahead, false);
        if (!was_ahead && !half.pieces.empty()) {
            half.ahead = detail.half_rate && view.tick % 2 == i;
            step(half, view, view.seconds * (half.ahead ? 2 : 1), detail.freeze_far);
            poses.crowded |= !half.result.full.empty();
        }
        show(half, view.seconds, poses);
    }
}

Restorer DebrisField::save() {
    return [this, pieces = std::array{halves_[0].pieces, halves_[1].pieces}, rest = remember(places_, added_)] {
        rest();
        for (std::size_t i = 0; i < halves_.size(); ++i) {
            halves_[i] = {.pieces = pieces[i], .awake = pieces[i].size()};
            for (Piece& piece : halves_[i].pieces) piece.description.slot = no_slot;
        }
    };
}

void DebrisField::make_room(DebrisPoses& poses) {
    if (size() <= max_debris_) return;
    by_age_.clear();
    for (const Half& half : halves_) {
        for (const Piece& piece : half.pieces) by_age_.emplace_back(piece.number, piece.entity);
    }
    const auto kept = by_age_.end() - max_debris_;
    std::ranges::nth_element(by_age_, kept);
    for (const auto& [number, entity] : std::span(by_age_.begin(), kept)) {
        poses.expired.push_back(entity);
        remove(entity);
    }
}

void DebrisField::restart(Half& half, Slot bodies) {
    // Sized for the bodies that there are and not for `max_bodies`, which would make the first piece miss a frame.
    half = {.capacity = 2 * (max_debris_ + bodies) + 1024, .pieces = std::move(half.pieces), .ahead = half.ahead};
    const std::uint32_t contacts = 2 * max_debris_ + 1024;
    half.simulation = backend_.create({half.capacity, 2 * contacts, contacts}, Purpose::debris);
    for (Slot body = 0; body < bodies; ++body) half.note(body);
    for (Piece& piece : half.pieces) {
        piece.description.slot = no_slot;
        piece.frozen = false;
    }
}

void DebrisField::step(Half& half, const PhysicsView& view, float seconds, bool freeze_far) {
    const std::size_t most_slots = half.slots.end() + half.stale.size() + half.pieces.size();
    if (most_slots > half.capacity) restart(half, static_cast<Slot>(view.bodies.size()));
    auto next = half.stale.begin();
    for (; next != half.stale.end() && half.batch.bodies.size() < most_new_stand_ins_per_step; ++next)
        update_stand_in(half, half.stand_ins[*next], view.bodies[*next]);
    half.stale.erase(half.stale.begin(), next);
    if (!half.stale.empty()) return hold(half);
    update_pieces(half, freeze_far ? viewer : std::nullopt);
    half.piece_of.resize(half.slots.end(), no_slot);

    half.simulation->apply(half.batch, [](Slot, std::string_view) {});
    half.batch.clear();
    half.simulation->step(seconds, view.gravity, {}, half.result);
    half.slots.recycle();

    for (const BodyState& state : half.result.moved) {
        if (half.piece_of[state.slot] == no_slot) continue;
        Piece& piece = half.pieces[half.piece_of[state.slot]];
        if (!sane(state.pose.position) || !sane(state.pose.rotation)) {
            piece.seconds_left = 0;
            continue;
        }
        Body& body = piece.description.body;
        std::tie(body.velocity, body.angular_velocity, body.asleep) =
            std::tie(state.velocity, state.angular_velocity, state.asleep);
        piece.description.pose = state.pose;
        piece.moving = true;
        piece.frozen = false;
    }
}

void DebrisField::hold(Half& half) {
    half.simulation->apply(half.batch, [](Slot, std::string_view) {});
    half.batch.clear();
    for (Piece& piece : half.pieces) piece.moving = false;
}

void DebrisField::update_stand_in(Half& half, StandIn& stand_in, const BodyRecord& body) {
    stand_in.stale = false;
    BodyDescription& known = stand_in.description;
    const BodyDescription& wanted = body.description;
    if (!body.entity || wanted.sensor) {
        if (known.slot == no_slot) return;
        half.batch.removed_bodies.push_back(known.slot);
        half.slots.release(known.slot);
        known = {};
        return;
    }

    const Motion motion = wanted.body.motion == Motion::fixed ? Motion::fixed : Motion::kinematic;
    const auto build = [](const BodyDescription& d) {
        return std::tie(d.shape, d.scale, d.friction, d.restitution, d.layers);
    };
    if (known.slot == no_slot || known.body.motion != motion || build(known) != build(wanted)) {
        const Slot slot = known.slot != no_slot ? known.slot : half.slots.take();
        known = {slot,
                 wanted.pose,
                 wanted.scale,
                 wanted.shape,
                 {.motion = motion, .asleep = true},
                 wanted.friction,
                 wanted.restitution,
                 wanted.layers};
        grown_to(half.piece_of, slot, no_slot) = no_slot;
        half.batch.bodies.push_back(known);
    } else if (known.pose != wanted.pose) {
        const bool swept =
            motion == Motion::kinematic && glm::distance(known.pose.position, wanted.pose.position) < longest_sweep;
        known.pose = wanted.pose;
        half.batch.commands.push_back({swept ? BodyCommand::Kind::move : BodyCommand::Kind::place,
                                       known.slot,
                                       known.pose.position,
                                       {},
                                       known.pose.rotation});
    }
}

void DebrisField::update_pieces(Half& half, std::optional<Vec3> freeze_around) {
    half.awake = 0;
    for (Slot index = 0; index < half.pieces.size(); ++index) {
        Piece& piece = half.pieces[index];
        BodyDescription& description = piece.description;
        piece.from = description.pose;
        piece.moving = false;
        if (description.slot == no_slot) {
            description.slot = half.slots.take();
            grown_to(half.piece_of, description.slot, no_slot) = index;
            half.batch.bodies.push_back(description);
        }
        if (description.body.asleep) continue;
        ++half.awake;
        const bool far = freeze_around && glm::distance(*freeze_around, description.pose.position) > freezing_distance;
        if (far == piece.frozen) continue;
        piece.frozen = far;
        // It keeps its velocity here, to go on with when it thaws.
        half.batch.commands.push_back({far ? BodyCommand::Kind::sleep : BodyCommand::Kind::set_velocity,
                                       description.slot, description.body.velocity, description.body.angular_velocity});
    }
}

void DebrisField::show(Half& half, float seconds, DebrisPoses& poses) {
    for (Piece& piece : half.pieces) {
        piece.seconds_left -= seconds;
        if (piece.seconds_left <= 0) {
            poses.expired.push_back(piece.entity);
        } else if (piece.moving || piece.seconds_left < shrinking_seconds) {
            Placement at = piece.description.pose;
            if (half.ahead)
                at = {glm::mix(piece.from.position, at.position, 0.5F),
                      glm::slerp(piece.from.rotation, at.rotation, 0.5F)};
            const float size = std::min(1.0F, piece.seconds_left / shrinking_seconds);
            poses.moved.push_back({piece.entity, {at.position, at.rotation, piece.description.scale * size}});
        }
    }
}

}  // namespace tactus::physics
