#pragma once

#include <type_traits>

#include <tactus/core/error.hpp>
#include <tactus/core/type_map.hpp>

namespace tactus {

class World;

/// A service that says `static constexpr bool open_to_lanes = true`. That is for tools and caches, such as the workers
/// and the GPU's resources, and for state that only its lane advances. Nothing takes a failed lane's changes to it
/// back, so results go on the deck instead.
template <class T>
concept OpenToLanes = T::open_to_lanes;

/// The long-lived parts of one engine that have no levels to choose from: the log, the clock, the workers,
/// the window, the GPU. Each is known by one type, and they are destroyed in the reverse of their order.
class Services {
public:
    /// Makes an `Implementation` the engine's `T`. Called from a bootstrap hook, it replaces the default.
    template <class T, class Implementation = T, class... Arguments>
    Implementation& provide(Arguments&&... arguments) {
        auto service = std::make_unique<Implementation>(std::forward<Arguments>(arguments)...);
        Implementation& provided = *service;
        adopt<T>(std::move(service));
        return provided;
    }

    template <class T>
    T& adopt(std::unique_ptr<T> service) {
        static_assert(!std::is_same_v<T, World>, "lanes see the services, so the World cannot be one");
        if (find<T>()) misuse("the service {} is already provided; replace it in the bootstrap hook", type_name<T>());
        return services_.insert(std::move(service));
    }

    /// Provides `T` unless something has already.
    template <class T, class Implementation = T, class... Arguments>
    T& provide_default(Arguments&&... arguments) {
        if (T* service = find<T>()) return *service;
        return provide<T, Implementation>(std::forward<Arguments>(arguments)...);
    }

    template <class T>
    T* find() {
        return services_.find<T>();
    }
    template <class T>
    T& get() {
        return required<T>();
    }

    /// Lanes get the services as const, and with that each service too, unless it is open to them.
    template <class T>
    using ForLanes = std::conditional_t<OpenToLanes<T>, T, const T>;
    template <class T>
    ForLanes<T>* find() const {
        return services_.find<T>();
    }
    template <class T>
    ForLanes<T>& get() const {
        return required<T>();
    }

private:
    template <class T>
    T& required() const {
        T* service = services_.find<T>();
        if (!service) misuse("nothing provides the service {}", type_name<T>());
        return *service;
    }

    TypeMap services_;
};

}  // namespace tactus
