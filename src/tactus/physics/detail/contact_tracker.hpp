#pragma once

#include <vector>

#include <tactus/ecs/restorer.hpp>
#include <tactus/physics/backend.hpp>
#include <tactus/physics/detail/tracked_vector.hpp>

namespace tactus::physics {

/// Turns the places where bodies touch, which come and go with sub-shapes and with sleep, into one begin and one end
/// for each pair of bodies. Its cost follows the changes and the awake bodies.
class ContactTracker {
public:
    /// For an end, `gained` is false and only the slots are set.
    using Report = FunctionRef<void(const ContactChange&)>;

    void step(const StepResult& result, Report report);
    /// Ends all of the body's contacts.
    void remove_body(Slot slot, Report report);

    struct Touching {
        Slot first = 0, second = 0;
        /// With none, it is known only from before its bodies fell asleep.
        int places = 0;
        /// It ends unless the next step finds it.
        bool doubted = false;
        TACTUS_FIELDS(Touching, first, second, places, doubted)
    };
    void each_pair(FunctionRef<void(const Touching&)> visit) const;
    /// Without a report.
    void add_pair(const Touching& touching);

    Restorer save();
    void reset();

private:
    using Index = std::uint32_t;
    static constexpr Index none = ~Index{0};

    /// It is a link in the lists of both of its bodies.
    struct Pair {
        Slot bodies[2];
        Index next[2], previous[2];
        /// With none, the pair is dormant: it fell asleep in contact.
        int places = 0;
        /// The step in which it was first found dormant with a body awake.
        std::uint64_t doubted_in = 0;

        int side(Slot slot) const { return bodies[1] == slot ? 1 : 0; }
    };
    struct Links {
        Index first = none;
        std::uint32_t pairs = 0, dormant = 0;
        std::uint64_t awake_in = 0;
    };

    Index find(Slot first, Slot second) const;
    Index link(Slot first, Slot second);
    void set_places(Pair& pair, int places);
    void end(Index index, Report report);
    /// Those of the body's pairs that `ends`, in the order of their other bodies, and not of their beginning.
    void end_pairs(Slot slot, FunctionRef<bool(Pair&)> ends, Report report);
    void check_dormant(Slot slot, Report report);

    TrackedVector<Pair> pairs_;
    Index pairs_used_ = 0;
    std::vector<Index> free_;
    TrackedVector<Links> bodies_;
    /// Pairs that are to end, under their other bodies.
    std::vector<std::uint64_t> ending_;
    /// It starts above the 0 that stands for none.
    std::uint64_t step_ = 1;
};

}  // namespace tactus::physics
