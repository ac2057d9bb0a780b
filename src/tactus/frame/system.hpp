#pragma once

#include <memory>
#include <tuple>

#include <tactus/ecs/query.hpp>

namespace tactus {

/// A function over the world, with the access that its parameters imply:
///
/// | `Query<...>`                  | the components that it names                               |
/// | `T&`, `const T&`, `T*`        | a resource or service; through a pointer it may be missing |
/// | `Events<E>&`, `EventReader<E>`| sending and reading events                                 |
/// | `Commands&`                   | deferred changes                                           |
/// | `const World&`                | reads anything                                             |
/// | `World&`, or no parameter     | anything: it runs alone, on the main thread                |
class System {
public:
    virtual ~System() = default;
    virtual void run(World& world) = 0;
    /// Lets the events that it has not read go by.
    virtual void skip_events() = 0;

    Access access;
    /// The function carries state of its own, which it might share with another such.
    bool captures = false;
};

namespace detail {

/// A service with `static constexpr bool main_thread = true` may be changed from no other.
template <class T>
void declare_resource(Access& access) {
    access.use<T>();
    if constexpr (requires { requires T::main_thread; }) access.exclusive = access.exclusive || !std::is_const_v<T>;
}

/// What a system keeps for one of its parameters.
template <class T>
struct Argument {
    static_assert(false, "a system takes Query<...>, EventReader<E>, Commands&, World&, or a resource by reference");
};

template <class T>
struct Argument<T&> {
    Argument(World&, Commands&, Access& access) { declare_resource<T>(access); }
    static T& get(World& world) { return world.resource<T>(); }
};

template <class T>
struct Argument<T*> {
    Argument(World&, Commands&, Access& access) { declare_resource<T>(access); }
    static T* get(World& world) { return world.find_resource<T>(); }
};

template <class T>
    requires std::is_same_v<const T, const World>
struct Argument<T&> {
    Argument(World&, Commands&, Access& access) {
        (std::is_const_v<T> ? access.reads_everything : access.exclusive) = true;
    }
    static T& get(World& world) { return world; }
};

template <class T>
struct KeptArgument {
    T kept;
    std::remove_reference_t<T>& get(World&) { return kept; }
};

template <>
struct Argument<Commands&> : KeptArgument<Commands&> {
    Argument(World&, Commands& commands, Access&) : KeptArgument{commands} {}
};

template <class Event>
struct Argument<Events<Event>&> : KeptArgument<Events<Event>&> {
    Argument(World& world, Commands&, Access& access) : KeptArgument<Events<Event>&>{world.events<Event>()} {
        access.write<Events<Event>>();
    }
};

template <class Event>
struct Argument<EventReader<Event>> : KeptArgument<EventReader<Event>> {
    Argument(World& world, Commands&, Access& access) : KeptArgument<EventReader<Event>>{world.reader<Event>()} {
        access.read<Events<Event>>();
    }
    void skip_events() { this->kept.skip(); }
};

template <class... Terms>
struct Argument<Query<Terms...>> : KeptArgument<Query<Terms...>> {
    Argument(World& world, Commands& commands, Access& access)
        : KeptArgument<Query<Terms...>>{Query<Terms...>(world, &commands)} {
        Query<Terms...>::declare(access);
    }
};

/// Queries and readers may be taken by value or by reference.
template <class T>
inline constexpr bool is_handle = false;
template <class... Terms>
inline constexpr bool is_handle<Query<Terms...>> = true;
template <class Event>
inline constexpr bool is_handle<EventReader<Event>> = true;

template <class T>
using ArgumentFor = Argument<std::conditional_t<is_handle<std::remove_cvref_t<T>>, std::remove_cvref_t<T>, T>>;

template <class Function, class... Parameters>
class SystemOf final : public System {
public:
    SystemOf(Function function, [[maybe_unused]] World& world, [[maybe_unused]] Commands& commands)
        : function_(std::move(function)), arguments_{ArgumentFor<Parameters>(world, commands, access)...} {
        if (sizeof...(Parameters) == 0) access.exclusive = true;
        captures = std::is_class_v<Function> && !std::is_empty_v<Function>;
    }

    void run(World& world) override {
        std::apply([&](auto&... arguments) { function_(arguments.get(world)...); }, arguments_);
    }

    void skip_events() override {
        [[maybe_unused]] const auto skip = [](auto& argument) {
            if constexpr (requires { argument.skip_events(); }) argument.skip_events();
        };
        std::apply([&](auto&... arguments) { (skip(arguments), ...); }, arguments_);
    }

private:
    Function function_;
    std::tuple<ArgumentFor<Parameters>...> arguments_;
};

}  // namespace detail

/// Any function or lambda whose parameters are as System describes, waiting to become one.
class SystemSource {
public:
    /// The commonest kind needs no template.
    SystemSource(void (*function)(World&));
    template <class Function>
        requires(!std::is_same_v<Function, SystemSource>)
    SystemSource(Function function)
        : make_([function = std::make_shared<Function>(std::move(function))](World& world, Commands& commands) {
              return [&]<class... Parameters>(detail::TypeList<Parameters...>) {
                  return std::unique_ptr<System>(
                      new detail::SystemOf<Function, Parameters...>(std::move(*function), world, commands));
              }(detail::ParametersOf<Function>{});
          }) {}

    /// Once only. The system's commands go to `commands`.
    std::unique_ptr<System> make(World& world, Commands& commands) const { return make_(world, commands); }

private:
    std::function<std::unique_ptr<System>(World&, Commands&)> make_;
};

/// One level of a game's own adaptive system.
struct SystemLevel {
    std::string name;
    /// What it adds to the look of the game. For scale, the engine's shadows are worth 0.3.
    double quality;
    SystemSource system;
    /// A first guess at its time for a workload of 1. The governor soon learns better.
    double cpu_ms = 0;
};

}  // namespace tactus
