#pragma once

#include <string>
#include <vector>

#include <tactus/core/log.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/ecs/query.hpp>

namespace tactus::tests {

/// A world whose log can be read.
struct LoggedWorld {
    explicit LoggedWorld(unsigned threads = 1) {
        services.provide<Log>([this](Severity, std::string_view message) { log.emplace_back(message); });
        services.provide<Workers>(threads);
    }

    std::vector<std::string> log;
    Services services;
    World world{services};
};

}  // namespace tactus::tests
