#include <algorithm>

#include <tactus/net/relay/ballots.hpp>

namespace tactus::net {

std::pair<std::uint64_t, std::size_t> Ballots::leader_of(const Ballot& ballot) {
    const auto support = [&](const Vote& vote) {
        return static_cast<std::size_t>(std::ranges::count_if(
            ballot.votes, [&](const Vote& other) { return other.counts && other.hash == vote.hash; }));
    };
    const Vote& best = *std::ranges::max_element(
        ballot.votes, {}, [&](const Vote& vote) { return std::tuple(support(vote), vote.counts, ~vote.join_order); });
    return {best.hash, support(best)};
}

void Ballots::close(std::uint64_t tick, Ballot& ballot, std::vector<Mismatch>& mismatches) {
    ballot.agreed_hash = leader_of(ballot).first;
    for (const Vote& vote : ballot.votes) {
        if (vote.hash != ballot.agreed_hash) mismatches.push_back({vote.join_order, tick});
    }
}

std::vector<Ballots::Mismatch> Ballots::cast(std::uint64_t tick, Vote vote, std::size_t voters, Duration now) {
    constexpr std::size_t most_ballots = 64;
    if (ballots_.size() >= most_ballots && tick < ballots_.begin()->first) return {};
    Ballot& ballot = ballots_.try_emplace(tick, now).first->second;
    std::vector<Mismatch> mismatches;
    if (std::ranges::contains(ballot.votes, vote.join_order, &Vote::join_order)) return mismatches;
    ballot.votes.push_back(vote);
    if (ballot.agreed_hash) {
        if (vote.hash != ballot.agreed_hash) mismatches.push_back({vote.join_order, tick});
    } else if (std::cmp_greater_equal(std::ranges::count(ballot.votes, true, &Vote::counts), voters) ||
               2 * leader_of(ballot).second > voters) {
        close(tick, ballot, mismatches);
    }
    if (ballots_.size() > most_ballots) ballots_.erase(ballots_.begin());
    return mismatches;
}

std::vector<Ballots::Mismatch> Ballots::close_overdue(Duration now) {
    constexpr Duration longest_wait = std::chrono::seconds(2);
    std::vector<Mismatch> mismatches;
    for (auto& [tick, ballot] : ballots_) {
        // One vote decides nothing, or a hidden tab would come back to find that it had lost to a minority.
        if (!ballot.agreed_hash && ballot.votes.size() > 1 && now - ballot.opened > longest_wait)
            close(tick, ballot, mismatches);
    }
    return mismatches;
}

void Ballots::withdraw(std::uint64_t join_order) {
    for (auto& [tick, ballot] : ballots_)
        std::erase_if(ballot.votes, [&](const Vote& vote) { return vote.join_order == join_order; });
}

bool Ballots::agreed(std::uint64_t tick, std::uint64_t join_order) const {
    const auto found = ballots_.find(tick);
    return found != ballots_.end() && std::ranges::any_of(found->second.votes, [&](const Vote& vote) {
               return vote.join_order == join_order && vote.hash == found->second.agreed_hash;
           });
}

}  // namespace tactus::net
