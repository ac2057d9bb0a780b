#pragma once

#include <memory_resource>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <tactus/core/type.hpp>

namespace tactus {

class Commands;
class World;

/// The components, resources and events that a system touches.
class Access {
public:
    /// Anything at all, spawning and despawning included.
    bool exclusive = false;
    bool reads_everything = false;

    template <class T>
    void read() {
        add({type_index<T>(), type_name<T>(), false});
    }
    template <class T>
    void write() {
        add({type_index<T>(), type_name<T>(), true});
    }
    /// Reads a const `T`, and writes any other.
    template <class T>
    void use() {
        std::is_const_v<T> ? read<std::remove_const_t<T>>() : write<std::remove_const_t<T>>();
    }
    void include(const Access& other);

    bool allows(TypeIndex type, bool writing) const;
    /// Names something that one of the two writes and the other touches.
    std::optional<std::string_view> conflict_with(const Access& other) const;

private:
    struct Use {
        TypeIndex type;
        std::string_view name;
        bool writes;
    };
    void add(Use use);

    std::vector<Use> uses_;
};

/// While it lives, this thread works for the named system, and the world holds it to `access`.
class AccessScope {
public:
    struct State {
        const Access* access = nullptr;
        std::string_view system;
        /// Inside a parallel query, the components that it writes. It may write to nothing but its own rows, and
        /// may not read these in others.
        const std::pmr::vector<TypeIndex>* loop_writes = nullptr;
        /// The system's own, which the world is handed when it returns.
        Commands* commands = nullptr;
        /// Set for a game's system in a tick, which must read nothing that frames decide.
        const World* walled_in = nullptr;
    };

    explicit AccessScope(const State& state) : state_(state), outer_(std::exchange(innermost, &state_)) {}
    AccessScope(const AccessScope&) = delete;
    AccessScope& operator=(const AccessScope&) = delete;
    ~AccessScope() { innermost = outer_; }

    /// That of this thread's innermost scope.
    static State current() { return innermost ? *innermost : State{}; }

private:
    static inline constinit thread_local const State* innermost = nullptr;
    State state_;
    const State* outer_;
};

namespace detail {

/// Says that `what` is being read, which differs from run to run. If that is in a game's tick, it is reported once,
/// with the system and the `remedy`.
void check_wall(std::string_view what, std::string_view remedy);

/// While it lives, the engine works on a system's behalf, and may touch what that must not.
class BeyondWall : AccessScope {
public:
    BeyondWall();
};

}  // namespace detail

}  // namespace tactus
