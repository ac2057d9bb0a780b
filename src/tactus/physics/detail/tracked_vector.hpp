#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace tactus::physics {

/// A vector whose saved copies share the chunks that were not handed out for writing in between, so that saving and
/// restoring cost what has changed. It never shrinks.
template <class T>
class TrackedVector {
    static constexpr std::size_t chunk_size = std::max<std::size_t>(16, 2048 / sizeof(T));

public:
    using Saved = std::vector<std::shared_ptr<const std::vector<T>>>;

    explicit TrackedVector(T blank = {}) : blank_(std::move(blank)) {}

    const std::vector<T>& all() const { return items_; }
    std::size_t size() const { return items_.size(); }
    const T& operator[](std::size_t index) const { return items_[index]; }
    T& operator[](std::size_t index) {
        touched_[index / chunk_size] = 1;
        return items_[index];
    }
    T& grown_to(std::size_t index) {
        if (index >= items_.size()) {
            if (!touched_.empty()) touched_.back() = 1;
            items_.resize(index + 1, blank_);
            touched_.resize(index / chunk_size + 1, 1);
        }
        return (*this)[index];
    }

    /// Visits the items that the next `save` will copy.
    template <class Visit>
    void each_touched(Visit visit) {
        for (std::size_t chunk = 0; chunk < touched_.size(); ++chunk) {
            for (std::size_t index = chunk * chunk_size; touched_[chunk] != 0 && index < end_of(chunk); ++index)
                visit(items_[index]);
        }
    }

    Saved save() {
        saved_.resize(touched_.size());
        for (std::size_t chunk = 0; chunk < touched_.size(); ++chunk) {
            if (touched_[chunk] == 0) continue;
            touched_[chunk] = 0;
            saved_[chunk] =
                std::make_shared<std::vector<T>>(items_.data() + chunk * chunk_size, items_.data() + end_of(chunk));
        }
        return saved_;
    }

    /// Calls `assign(index, item, saved item)` wherever the two may differ.
    template <class Assign>
    void restore(const Saved& saved, Assign assign) {
        const auto last =
            std::ranges::find_if(saved.rbegin(), saved.rend(), [](const auto& chunk) { return chunk != nullptr; });
        if (last != saved.rend()) {
            const std::size_t count = static_cast<std::size_t>(saved.rend() - last - 1) * chunk_size + (*last)->size();
            if (count > size()) grown_to(count - 1);
        }
        saved_.resize(touched_.size());
        for (std::size_t chunk = 0; chunk < touched_.size(); ++chunk) {
            const std::vector<T>* wanted = chunk < saved.size() ? saved[chunk].get() : nullptr;
            if (touched_[chunk] == 0 && saved_[chunk].get() == wanted) continue;
            touched_[chunk] = 0;
            for (std::size_t index = chunk * chunk_size, place = 0; index < end_of(chunk); ++index, ++place)
                assign(index, items_[index], wanted && place < wanted->size() ? (*wanted)[place] : blank_);
            saved_[chunk] = wanted ? saved[chunk] : nullptr;
        }
    }
    void restore(const Saved& saved) {
        restore(saved, [](std::size_t, T& item, const T& wanted) { item = wanted; });
    }
    /// Makes every item blank.
    void reset() { restore({}); }

private:
    std::size_t end_of(std::size_t chunk) const { return std::min(items_.size(), (chunk + 1) * chunk_size); }

    T blank_;
    std::vector<T> items_;
    /// By chunk: whether it may differ from `saved_`, where null stands for blanks.
    std::vector<std::uint8_t> touched_;
    Saved saved_;
};

}  // namespace tactus::physics
