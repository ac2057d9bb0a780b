#include <tactus/physics/web/call.hpp>

namespace tactus::physics::jolt {
namespace {

/// The package fixes a step's scratch memory at 10 MiB, of which each possible contact takes 840 bytes. The rest is
/// for awake bodies.
constexpr std::uint32_t most_contacts = 9600;
/// And the whole of its memory at 128 MiB, which three simulations share.
constexpr std::uint32_t most_body_pairs = 65'536;

// The scripts write these as words.
static_assert(sizeof(BodyState) == 60 && offsetof(BodyState, asleep) == 56 && offsetof(Quat, w) == 12);
static_assert(sizeof(QueryHit) == 44);

/// The one that the script is telling of.
class ScriptManifold final : public Manifold {
public:
    Vec3 normal() const override { return call("manifold_normal").read_vector(); }
    float depth() const override { return call("manifold_depth").read<float>(); }
    Vec3 origin() const override { return call("manifold_origin").read_vector(); }
    std::size_t points(bool on_first, std::span<Vec3, most_points> points) const override {
        return call("manifold_points", on_first, points.data()).read<std::size_t>();
    }
};

/// Passes the script's callbacks on to a Listener.
struct Relay {
    /// As system.js numbers them.
    enum class Event { tree_of, meets_tree, meets_layer, may_touch, added, persisted, parted };

    Listener& listener;

    double operator()(std::uint32_t event, std::uint32_t first, std::uint32_t second) const {
        const auto layer = static_cast<std::uint16_t>(first);
        switch (static_cast<Event>(event)) {
            case Event::tree_of: return listener.tree_of(layer);
            case Event::meets_tree: return listener.meets_tree(layer, static_cast<std::uint8_t>(second));
            case Event::meets_layer: return listener.meets_layer(layer, static_cast<std::uint16_t>(second));
            case Event::may_touch: return listener.may_touch(first, second);
            case Event::added: return listener.touching(first, second, true, ScriptManifold());
            case Event::persisted: return listener.touching(first, second, false, ScriptManifold());
            case Event::parted: listener.parted(first, second);
        }
        return 0;
    }
};

/// Its address is its number in the script.
class ScriptSystem final : public System {
public:
    ScriptSystem(const SystemSettings& settings, Listener& listener)
        : relay_{listener}, max_contacts_(std::min(settings.sizes.max_contacts, most_contacts)) {
        ask("create_system", callback_, settings.sizes.max_bodies,
            std::min(settings.sizes.max_body_pairs, most_body_pairs), max_contacts_, settings.trees,
            settings.tuning.penetration_slop, settings.tuning.min_velocity_for_restitution, settings.reports_contacts);
    }
    ScriptSystem(ScriptSystem&&) = delete;
    ~ScriptSystem() override { ask("destroy_system"); }

    void create_body(const BodySettings& body) override {
        ask("create_body", body.id, *body.shape, body.pose, body.motion, body.layer, body.friction, body.restitution,
            body.gravity_scale, body.damping, body.angular_damping, body.max_speed, body.max_spin, body.sensor,
            body.can_sleep, body.swept, body.locked_rotation, body.remove_internal_edges, body.inertia_box,
            body.initial_mass, body.mass);
    }
    BodyId create_placeholder() override { return ask("create_placeholder").read<BodyId>(); }
    void add_bodies(std::span<const BodyId> ids) override { ask("add_bodies", ids); }
    void remove_bodies(std::span<const BodyId> ids) override { ask("remove_bodies", ids); }
    void destroy_bodies(std::span<const BodyId> ids) override { ask("destroy_bodies", ids); }
    void activate(std::span<const BodyId> ids) override { ask("activate", ids); }
    void deactivate(Slot slot) override { ask("deactivate", slot); }
    void allow_sleeping(Slot slot, bool allowed) override { ask("allow_sleeping", slot, allowed); }
    void reset_sleep_timer(Slot slot) override { ask("reset_sleep_timer", slot); }
    void invalidate_contacts(Slot slot) override { ask("invalidate_contacts", slot); }
    void place(Slot slot, const Placement& pose, bool activate) override { ask("place", slot, pose, activate); }
    void move_kinematic(Slot slot, const Placement& target, float seconds) override {
        ask("move_kinematic", slot, target, seconds);
    }
    void set_velocity(Slot slot, Vec3 linear, Vec3 angular) override { ask("set_velocity", slot, linear, angular); }
    void add_force(Slot slot, Vec3 force, Vec3 torque) override { ask("add_force", slot, force, torque); }
    void add_force_at(Slot slot, Vec3 force, Vec3 point) override { ask("add_force_at", slot, force, point); }
    void add_impulse(Slot slot, Vec3 linear, Vec3 angular) override { ask("add_impulse", slot, linear, angular); }
    void add_impulse_at(Slot slot, Vec3 impulse, Vec3 point) override { ask("add_impulse_at", slot, impulse, point); }

    void read(std::span<BodyState> states) const override { ask("read", states); }
    bool is_active(Slot slot) const override { return ask("is_active", slot).read<bool>(); }
    Bounds bounds(Slot slot) const override { return ask("bounds", slot).read_bounds(); }
    Vec3 point_velocity(Slot slot, Vec3 point) const override {
        return ask("point_velocity", slot, point).read_vector();
    }
    Vec3 surface_normal(Slot slot, std::uint32_t part, Vec3 point) const override {
        return ask("surface_normal", slot, part, point).read_vector();
    }
    void list_active(std::vector<BodyId>& ids) const override {
        ids.resize(ask("list_active").read<std::size_t>());
        call("take_bytes", ids.data());
    }

    void add_constraint(const ConstraintSettings& joint) override {
        ask("add_constraint", joint.slot, joint.kind, joint.on_base.axis, joint.on_base.normal, joint.on_moving.axis,
            joint.on_moving.normal, joint.min, joint.max, joint.on_base.point, joint.on_moving.point, joint.base,
            joint.moving);
    }
    void remove_constraint(Slot slot) override { ask("remove_constraint", slot); }
    void activate_constraint(Slot slot) override { ask("activate_constraint", slot); }
    void set_motor(Slot slot, bool hinge, bool on, float speed, float strength) override {
        ask("set_motor", slot, hinge, on, speed, strength);
    }

    void set_gravity(Vec3 gravity) override { ask("set_gravity", gravity); }
    Overflow step(float seconds) override {
        // The package drops the step's error, so a full buffer is told by counting contacts.
        return ask("step", seconds).read<std::uint32_t>() >= max_contacts_ ? Overflow::contacts : Overflow::none;
    }

    void find_near(const Bounds& box, FunctionRef<void(Slot)> visit) const override {
        const auto relay = [&](Slot slot, std::uint32_t, std::uint32_t) {
            visit(slot);
            return 0.0;
        };
        ask("find_near", Callback(relay), box.min, box.max);
    }
    void cast_ray(Vec3 origin, Vec3 path, bool back_faces, BodyFilter filter, CastVisitor visit) const override {
        query("cast_ray", filter, visit, origin, path, back_faces);
    }
    void cast_shape(const Probe& probe, Vec3 path, BodyFilter filter, CastVisitor visit) const override {
        query("cast_shape", filter, visit, *probe.shape, probe.pose, probe.back_faces, probe.exact_normals, path);
    }
    void collide(const Probe& probe, float reach, BodyFilter filter,
                 FunctionRef<void(const QueryHit&)> visit) const override {
        const auto visit_all = [&](const QueryHit& hit) {
            visit(hit);
            return 0.0F;
        };
        query("collide", filter, visit_all, *probe.shape, probe.pose, probe.back_faces, probe.exact_normals, reach);
    }

    std::string save_bodies(std::span<const BodyId> ids) const override { return take_bytes(ask("save_bodies", ids)); }
    void restore_bodies(std::uint32_t count, std::string_view saved) override {
        // The package restores bodies only as part of a whole state, which starts by saying that it holds nothing else.
        constexpr char only_bodies = 2;
        std::string whole(1, only_bodies);
        whole.append(reinterpret_cast<const char*>(&count), sizeof count).append(saved);
        restore(whole);
    }
    std::string save() const override { return take_bytes(ask("save")); }
    bool restore(std::string_view saved) override { return ask("restore", saved.data()).read<bool>(); }

private:
    static std::string take_bytes(Message offer) {
        std::string bytes(offer.read<std::size_t>(), '\0');
        call("take_bytes", bytes.data());
        return bytes;
    }

    template <class... Values>
    Message ask(const char* name, const Values&... values) const {
        return call(name, this, values...);
    }

    /// The script calls back with a slot to filter, or else after it has written a hit.
    template <class... Values>
    void query(const char* name, BodyFilter filter, CastVisitor visit, const Values&... values) const {
        QueryHit hit{};
        const auto relay = [&](std::uint32_t is_hit, Slot slot, std::uint32_t) {
            return is_hit != 0 ? double{visit(hit)} : static_cast<double>(filter(slot));
        };
        ask(name, Callback(relay), &hit, values...);
    }

    Relay relay_;
    Callback callback_{relay_};
    std::uint32_t max_contacts_;
};

}  // namespace

std::unique_ptr<System> make_system(const SystemSettings& settings, Listener& listener, Workers& /*workers*/) {
    return std::make_unique<ScriptSystem>(settings, listener);
}

}  // namespace tactus::physics::jolt
