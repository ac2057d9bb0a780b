#pragma once

#include <string>
#include <vector>

#include <tactus/control/decision.hpp>
#include <tactus/control/knob.hpp>

namespace tactus::control::detail {

/// The newest decisions, in a ring.
class Journal {
public:
    explicit Journal(std::size_t capacity) : ring_(capacity) {}

    void add(const Decision& decision) noexcept { ring_[count_++ % ring_.size()] = decision; }
    std::uint64_t count() const noexcept { return count_; }
    std::vector<Decision> since(std::uint64_t first) const;

private:
    std::vector<Decision> ring_;
    std::uint64_t count_ = 0;
};

std::string describe(const Decision& decision, const Knob& knob);

}  // namespace tactus::control::detail
