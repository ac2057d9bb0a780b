#include <tactus/input/detail/input_state.hpp>
#include <tactus/online/detail/credentials.hpp>

namespace tactus::online {

void Credentials::add(std::string_view key, std::uint64_t value, std::string mismatch_message) {
    const auto [place, is_new] = known_.try_emplace(detail::name_hash(key));
    if (is_new) place->second = {static_cast<std::uint32_t>(value ^ value >> 32), std::move(mismatch_message)};
}

void Credentials::run() {
    for (const auto& [path, checksum] : assets_.checksums(net::most_facts - known_.size()))
        add("asset " + path, checksum, text("the room has another version of the asset {}", path));
}

std::vector<net::Fact> Credentials::facts() const {
    std::vector<net::Fact> facts;
    facts.reserve(known_.size());
    for (const auto& [key, known] : known_) facts.push_back({key, known.value});
    return facts;
}

std::string Credentials::explain(const net::Farewell& farewell) const {
    const auto found = farewell.fact ? known_.find(*farewell.fact) : known_.end();
    return found == known_.end() ? farewell.reason : found->second.mismatch_message;
}

}  // namespace tactus::online
