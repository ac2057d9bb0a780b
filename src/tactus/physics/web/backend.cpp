// Jolt in the browser is a WebAssembly module of its own, which backend.js drives.
#include <unordered_map>

#include <tactus/core/web/script.hpp>
#include <tactus/physics/detail/contact_order.hpp>
#include <tactus/physics/detail/shape_weight.hpp>
#include <tactus/physics/jolt_backend.hpp>
#include <tactus/physics/web/messages.hpp>

TACTUS_SCRIPT(int, physics, ask, int request, int id, const double* message)
TACTUS_SCRIPT(void, physics, copy_reply, double* reply)

namespace tactus::physics::web {
namespace {

using ShapePointer = std::shared_ptr<const Shape>;

enum class Request { define_shape, create, forget, apply, step, save, restore, cast_ray, cast_shape, overlap, outline };

/// Something that the script keeps for as long as this lives. Its address is its number there.
class Remote {
public:
    Remote() = default;
    Remote(Remote&&) = delete;
    ~Remote() { tactus_physics_ask(std::to_underlying(Request::forget), id(), nullptr); }

    int id() const { return static_cast<int>(reinterpret_cast<std::intptr_t>(this)); }

    /// The reply takes the place of the message.
    void ask(Request request, Message& message) const {
        message.numbers.resize(tactus_physics_ask(std::to_underlying(request), id(), message.numbers.data()));
        tactus_physics_copy_reply(message.numbers.data());
        message.rewind();
    }
};

/// Sends each Shape once.
class KnownShapes {
public:
    int id_of(const ShapePointer& shape) {
        const auto found = known_.find(shape.get());
        if (found != known_.end() && !found->second.source.expired()) return found->second.remote.id();
        if (found != known_.end()) known_.erase(found);
        if (weight_ >= purge_at_) purge();
        Entry& entry = known_[shape.get()];
        entry.source = shape;
        weight_ += entry.weight = weight_of(*shape);
        Message message;
        message.write(*shape);
        entry.remote.ask(Request::define_shape, message);
        return entry.remote.id();
    }

private:
    struct Entry {
        Remote remote;
        std::weak_ptr<const Shape> source;
        std::size_t weight = 0;
    };

    void purge() {
        std::erase_if(known_, [](const auto& entry) { return entry.second.source.expired(); });
        weight_ = 0;
        for (const auto& [address, entry] : known_) weight_ += entry.weight;
        purge_at_ = 2 * weight_ + spare_weight;
    }

    std::unordered_map<const Shape*, Entry> known_;
    std::size_t weight_ = 0, purge_at_ = spare_weight;
};

class ScriptSimulation final : public Simulation {
public:
    ScriptSimulation(KnownShapes& shapes, const PhysicsSettings& settings, Purpose purpose) : known_(shapes) {
        ask(Request::create, settings, purpose == Purpose::debris);
    }

    void apply(const Batch& batch, FunctionRef<void(Slot, std::string_view)> report) override {
        if (batch.empty()) return;
        for (const Slot slot : batch.removed_bodies) shapes_[slot] = nullptr;
        message_.numbers.clear();
        message_.write(batch.removed_joints, batch.removed_bodies, batch.bodies.size());
        for (const BodyDescription& body : batch.bodies) {
            if (body.slot >= shapes_.size()) shapes_.resize(body.slot + 1);
            shapes_[body.slot] = body.shape;
            message_.write(known_.id_of(body.shape), body);
        }
        message_.write(batch.joints, batch.commands);
        remote_.ask(Request::apply, message_);
        for (auto problems = message_.read<std::size_t>(); problems > 0; --problems) {
            const auto slot = message_.read<Slot>();
            std::string why(message_.read<std::size_t>(), ' ');
            for (char& letter : why) letter = message_.read<char>();
            report(slot, why);
        }
    }

    void step(float seconds, Vec3 gravity, std::span<const CharacterMove> characters, StepResult& result) override {
        Message& reply = ask(Request::step, seconds, gravity, characters);
        result.full = reply.read<bool>() ? "max_contacts" : "";
        result.moved.resize(reply.read<std::size_t>());
        for (BodyState& body : result.moved) {
            body = {reply.read<Slot>(), reply.read_placement(), reply.read_vector(), reply.read_vector(),
                    reply.read<bool>()};
        }
        result.characters.resize(reply.read<std::size_t>());
        for (CharacterState& character : result.characters) {
            character = {reply.read<Slot>(), reply.read<Slot>(), reply.read_vector(), reply.read_vector(),
                         reply.read_vector()};
        }
        result.contacts.resize(reply.read<std::size_t>());
        for (ContactChange& change : result.contacts) {
            change = {reply.read<Slot>(),  reply.read<Slot>(),  reply.read<bool>(),
                      reply.read_vector(), reply.read_vector(), reply.read<float>()};
        }
        put_in_order(result.contacts);
    }

    std::shared_ptr<const Saved> save() const override {
        auto state = std::make_shared<State>();
        state->shapes = shapes_;
        ask(Request::save, state->remote.id());
        return state;
    }

    void restore(const Saved& saved) override {
        const auto& state = static_cast<const State&>(saved);
        shapes_ = state.shapes;
        if (!ask(Request::restore, state.remote.id()).read<bool>()) {
            misuse("a physics state can be restored only with the settings that it had");
        }
    }

    std::optional<SlotHit> cast_ray(Vec3 origin, Vec3 path, const SlotFilter& filter) const override {
        return hit_in(ask(Request::cast_ray, origin, path, filter));
    }

    std::optional<SlotHit> cast_shape(const ShapePointer& shape, const Placement& pose, Vec3 path,
                                      const SlotFilter& filter) const override {
        return hit_in(ask(Request::cast_shape, known_.id_of(shape), pose, path, filter));
    }

    void overlap(const ShapePointer& shape, const Placement& pose, const SlotFilter& filter,
                 std::vector<Slot>& found) const override {
        Message& reply = ask(Request::overlap, known_.id_of(shape), pose, filter);
        for (auto left = reply.read<std::size_t>(); left > 0; --left) found.push_back(reply.read<Slot>());
    }

    void outline(Slot slot, FunctionRef<void(Vec3, Vec3)> line) const override {
        Message& reply = ask(Request::outline, slot);
        for (auto left = reply.read<std::size_t>(); left > 0; --left) {
            const Vec3 from = reply.read_vector();
            line(from, reply.read_vector());
        }
    }

private:
    struct State final : Saved {
        Remote remote;
        std::vector<ShapePointer> shapes;
    };

    static std::optional<SlotHit> hit_in(Message& reply) {
        if (!reply.read<bool>()) return std::nullopt;
        return SlotHit{reply.read<Slot>(), reply.read<float>(), reply.read_vector(), reply.read_vector()};
    }

    template <class... Values>
    Message& ask(Request request, const Values&... values) const {
        message_.numbers.clear();
        message_.write(values...);
        remote_.ask(request, message_);
        return message_;
    }

    KnownShapes& known_;
    /// By slot. The script forgets a shape that nothing here holds.
    std::vector<ShapePointer> shapes_;
    Remote remote_;
    /// A page has one thread.
    mutable Message message_;
};

}  // namespace
}  // namespace tactus::physics::web

namespace tactus::physics {

class jolt::ShapeTable : public web::KnownShapes {};

// clang-format off
EM_JS(bool, tactus_has_physics, (), { return 'physics' in Module.parts; })
// clang-format on

std::unique_ptr<Simulation> JoltBackend::create(const PhysicsSettings& settings, Purpose purpose) {
    if (!tactus_has_physics()) misuse("the game uses physics, but its tactus_game() says NO_PHYSICS");
    if (!shapes_) shapes_ = std::make_shared<jolt::ShapeTable>();
    return std::make_unique<web::ScriptSimulation>(*shapes_, settings, purpose);
}

}  // namespace tactus::physics
