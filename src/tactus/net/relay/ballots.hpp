#pragma once

#include <map>

#include <tactus/net/protocol.hpp>

namespace tactus::net {

/// Compares the hashes that a room's members report, and says whose states are wrong.
class Ballots {
public:
    struct Vote {
        /// The member's place in the order of their coming.
        std::uint64_t join_order;
        std::uint64_t hash;
        /// A watcher's is compared, but decides only where no player has voted.
        bool counts;
    };
    struct Mismatch {
        std::uint64_t join_order, tick;
    };

    /// Each returns those who are now known to differ. `voters` is how many could cast a vote that counts.
    std::vector<Mismatch> cast(std::uint64_t tick, Vote vote, std::size_t voters, Duration now);
    std::vector<Mismatch> close_overdue(Duration now);
    /// For a member whose state has been given up.
    void withdraw(std::uint64_t join_order);
    /// Whether the member has reported the hash that won.
    bool agreed(std::uint64_t tick, std::uint64_t join_order) const;

private:
    struct Ballot {
        Duration opened;
        std::vector<Vote> votes;
        std::optional<std::uint64_t> agreed_hash;
    };

    /// The hash with the most votes, or in a tie the longest-standing member's, and how many it has.
    static std::pair<std::uint64_t, std::size_t> leader_of(const Ballot& ballot);
    static void close(std::uint64_t tick, Ballot& ballot, std::vector<Mismatch>& mismatches);

    std::map<std::uint64_t, Ballot> ballots_;
};

}  // namespace tactus::net
