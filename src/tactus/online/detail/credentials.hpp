#pragma once

#include <map>

#include <tactus/assets/assets.hpp>
#include <tactus/core/task.hpp>
#include <tactus/net/protocol.hpp>

namespace tactus::online {

/// What a game shows of itself to be let into a room. As a task, it adds its assets.
class Credentials final : public Task {
public:
    /// `assets` outlives its run.
    explicit Credentials(const Assets& assets) : assets_(assets) {}

    /// `mismatch_message` is what to say if the room has another value under that key.
    void add(std::string_view key, std::uint64_t value, std::string mismatch_message);
    std::vector<net::Fact> facts() const;
    std::string explain(const net::Farewell& farewell) const;

private:
    struct Known {
        std::uint32_t value;
        std::string mismatch_message;
    };

    void run() override;

    const Assets& assets_;
    std::map<std::uint32_t, Known> known_;
};

}  // namespace tactus::online
