#pragma once

#include <concepts>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tactus/core/error.hpp>
#include <tactus/input/controls.hpp>

namespace tactus {

/// A control and what it adds to an action's value: `Key::d`, or `{Key::a, -1}` for the other way.
struct Binding {
    Control control;
    float scale = 1;

    template <std::convertible_to<Control> T>
    Binding(T control, float scale = 1) : control(control), scale(scale) {}

    friend bool operator==(const Binding&, const Binding&) = default;
};

/// Shares of an axis's travel. Within `inner` it reads 0, beyond `outer` 1, and it is rescaled between them.
struct DeadZone {
    float inner = 0.15F;
    float outer = 0.95F;

    friend bool operator==(DeadZone, DeadZone) = default;
};

/// Which controls drive each named action. An action's value is the sum of its bindings, held within -1 and 1.
class Bindings {
public:
    struct Action {
        std::string name;
        std::vector<Binding> bindings;

        friend bool operator==(const Action&, const Action&) = default;
    };

    /// Round, so that a stick keeps its direction.
    DeadZone stick_dead_zone;
    DeadZone trigger_dead_zone{0.05F, 0.95F};

    /// Declares an action, or replaces its bindings.
    void bind(std::string_view action, std::vector<Binding> bindings);
    bool has(std::string_view action) const;
    std::span<const Binding> of(std::string_view action) const { return actions_[index_of(action)].bindings; }
    /// In the order of declaration.
    std::span<const Action> actions() const { return actions_; }
    /// The place in `actions`. An action that was never bound is a misuse.
    std::size_t index_of(std::string_view action) const;

    /// Writes JSON. Keys that this program does not know stay, and a failure leaves the old file whole.
    Result<> save(const std::filesystem::path& file) const;
    /// The same for only the actions and dead zones that differ from `before`. The rest of the file stays.
    /// An action that has gone back to how it is in `defaults` is taken out of the file.
    Result<> save_changes(const std::filesystem::path& file, const Bindings& before,
                          std::span<const Action> defaults = {}) const;
    /// Rebinds the actions that the file lists and keeps the others. A failure changes nothing.
    Result<> load(const std::filesystem::path& file);

    friend bool operator==(const Bindings&, const Bindings&) = default;

private:
    std::vector<Action> actions_;
};

}  // namespace tactus
