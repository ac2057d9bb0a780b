#pragma once

#include <memory>
#include <string>

#include <tactus/ecs/query.hpp>

namespace tactus::tests {

struct Health {
    int points = 0;
    TACTUS_REFLECT(Health, points)
};
struct Label {
    std::string words;
    TACTUS_REFLECT(Label, words)
};
struct Unique {
    std::unique_ptr<int> value;
};
struct Enemy {};
struct Stunned {
    static constexpr bool switchable = true;
};

}  // namespace tactus::tests
