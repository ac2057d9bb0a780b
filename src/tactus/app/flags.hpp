#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tactus {

/// A game's own command-line flags. Add them in `App::configure`, and read them from `Settings::flags`.
class Flags {
public:
    struct Flag {
        /// With its dashes. A name without any is an argument that must be given.
        std::string name, help;
        std::variant<bool, double, std::string> value;
        double lowest = 0, highest = 0;
        bool optional = false, given = false;
    };

    void add_switch(std::string name, std::string help) { flags_.push_back({std::move(name), std::move(help), false}); }
    void add_number(std::string name, std::string help, double initial, double lowest, double highest) {
        flags_.push_back({std::move(name), std::move(help), initial, lowest, highest});
    }
    void add_text(std::string name, std::string help, std::string initial = {}) {
        flags_.push_back({std::move(name), std::move(help), std::move(initial)});
    }

    /// A flag whose text may be left out, as in `--edit [SCENE]`; or, without dashes, an argument that may be.
    void add_optional_text(std::string name, std::string help) {
        flags_.push_back({.name = std::move(name), .help = std::move(help), .value = std::string(), .optional = true});
    }

    /// Whether the command line has it, which is all that a switch says.
    bool is_given(std::string_view name) const;
    double number(std::string_view name) const;
    const std::string& text(std::string_view name) const;

    std::vector<Flag>& all() { return flags_; }

private:
    template <class T>
    const T& value(std::string_view name, std::string_view kind) const;

    std::vector<Flag> flags_;
};

}  // namespace tactus
