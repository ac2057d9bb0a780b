#pragma once

#include <tactus/core/error.hpp>
#include <tactus/ecs/reflection.hpp>
#include <tactus/ecs/restorer.hpp>

namespace tactus {

/// State of the simulation that is neither a component nor a resource, in its two forms.
struct StatePart {
    /// For a rollback. It runs often, so it should share what has not changed. Its result runs after the entities and
    /// the resources are back.
    std::function<Restorer()> save;

    /// For bytes: the reflected type whose name the part goes by. Null if there is nothing to write.
    const Description* plain = nullptr;
    std::function<Result<>(FunctionRef<void(const void* plain)> write)> take;
    std::function<Result<>(FunctionRef<void(void* plain)> read)> put;

    /// `take()` gives a `Plain`, or a Result of one. `put(plain)` gets it once the entities and the resources are in
    /// place. It may have come from a stranger, so `put` returns a Result, and after a failure the world is rolled
    /// back.
    template <Reflected Plain, class Take, class Put>
    static StatePart of(std::function<Restorer()> save, Take take, Put put) {
        return {std::move(save), &describe<Plain>(),
                [take](FunctionRef<void(const void*)> write) {
                    return Result<Plain>(take()).transform([&](const Plain& value) { write(&value); });
                },
                [put](FunctionRef<void(void*)> read) -> Result<> {
                    Plain value;
                    read(&value);
                    return put(std::move(value));
                }};
    }
};

}  // namespace tactus
