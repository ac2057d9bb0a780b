#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <tactus/core/error.hpp>

namespace tactus::scene_file {

/// Tells whether the ids of captured text mean the same entities in the open scene. A scene's space of ids is named
/// by its path at first. Saving it to another path forks that: what was captured earlier holds in both files, and
/// what is captured later in one alone.
class IdSpaces {
public:
    /// The name for what is captured now.
    const std::string& current() const { return open_.back(); }
    bool holds(std::string_view name) const { return std::ranges::contains(open_, name); }

    /// With an empty path for a scene that has no file.
    void open(const std::string& path) {
        const auto forked = forked_.find(path);
        open_ = forked != forked_.end() ? forked->second : Lineage{path.empty() ? fresh_name() : path};
    }

    void fork(const std::string& old_path, const std::string& new_path) {
        if (!old_path.empty()) {
            forked_[old_path] = open_;
            forked_[old_path].push_back(fresh_name());
        }
        open_.push_back(fresh_name());
        forked_[new_path] = open_;
    }

private:
    /// The names that a space has had, oldest first.
    using Lineage = std::vector<std::string>;

    std::string fresh_name() { return text("#{}", ++names_); }

    Lineage open_{"#0"};
    std::map<std::string, Lineage> forked_;
    std::uint64_t names_ = 0;
};

}  // namespace tactus::scene_file
