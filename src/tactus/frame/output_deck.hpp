#pragma once

#include <memory>
#include <vector>

#include <tactus/core/type.hpp>

namespace tactus {

/// The write side of lanes: one output of each type, which the engine drains within the frame or tick.
///
/// An output is default-constructible. If it has `clear()`, that empties it, and it keeps its memory from frame to
/// frame. If it has `size()` and `truncate(size)`, what a failed lane added after other lanes is taken back.
class OutputDeck {
public:
    /// Empty at its first use in a frame or tick.
    template <class Output>
    Output& write() {
        Slot* slot = find(type_index<Output>());
        if (!slot) slot = slots_.emplace_back(std::make_unique<Holder<Output>>()).get();
        slot->written = true;
        return static_cast<Holder<Output>*>(slot)->output;
    }

    /// Null unless it was written in this frame or tick.
    template <class Output>
    Output* written() const {
        return static_cast<Output*>(written(type_index<Output>()));
    }
    void* written(TypeIndex type) const;

    void clear();
    /// Notes how things stand, for `rewind` to go back to.
    void mark();
    void rewind();

private:
    struct Slot {
        virtual ~Slot() = default;
        virtual void* address() = 0;
        virtual void clear() = 0;
        virtual std::size_t size() const = 0;
        virtual void truncate(std::size_t size) = 0;

        TypeIndex type = 0;
        bool written = false, marked_written = false;
        std::size_t marked_size = 0;
    };

    template <class Output>
    struct Holder final : Slot {
        static constexpr bool grows = requires(Output& o) { o.truncate(o.size()); };

        Holder() { type = type_index<Output>(); }
        void* address() override { return &output; }
        void clear() override {
            if constexpr (requires { output.clear(); }) {
                output.clear();
            } else {
                output = Output{};
            }
        }
        std::size_t size() const override {
            if constexpr (grows) return output.size();
            return 0;
        }
        void truncate([[maybe_unused]] std::size_t size) override {
            if constexpr (grows) output.truncate(size);
        }

        Output output{};
    };

    Slot* find(TypeIndex type) const;

    std::vector<std::unique_ptr<Slot>> slots_;
};

}  // namespace tactus
