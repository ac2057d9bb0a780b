#pragma once

#include <memory>
#include <vector>

#include <tactus/core/type.hpp>

namespace tactus {

/// An output that several lanes may add to, since it can be cut back to an earlier size. A `std::vector` is one.
template <class Output>
concept Appendable = requires(Output& output) { output.truncate(output.size()); } || requires(Output& output) {
    output.size();
    output.pop_back();
};

/// The write side of lanes: one output of each type, which the engine drains within the frame or tick.
///
/// An output is default-constructible. If it has `clear()`, that empties it, and it keeps its memory from frame to
/// frame. Unless it is Appendable, it belongs to whoever writes it first, so no lane can overwrite another's.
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
    /// The same for a lane. It throws `Misuse` where `rewind` could not take the writing back.
    template <class Output>
    Output& write_revocably() {
        if constexpr (!Appendable<Output>) require_unclaimed(type_index<Output>(), type_name<Output>);
        return write<Output>();
    }

    /// Null unless it was written in this frame or tick.
    template <class Output>
    Output* written() {
        return static_cast<Output*>(written(type_index<Output>()));
    }
    void* written(TypeIndex type);

    void clear();
    /// Notes how things stand, for `rewind` to go back to.
    void mark();
    void rewind();

private:
    struct Slot {
        virtual ~Slot() = default;
        virtual void clear() = 0;
        virtual std::size_t size() const = 0;
        virtual void truncate(std::size_t size) = 0;

        TypeIndex type = 0;
        void* address = nullptr;
        bool written = false, marked_written = false;
        std::size_t marked_size = 0;
    };

    template <class Output>
    struct Holder final : Slot {
        Holder() {
            type = type_index<Output>();
            address = &output;
        }
        void clear() override {
            if constexpr (requires { output.clear(); }) {
                output.clear();
            } else {
                output = Output{};
            }
        }
        std::size_t size() const override {
            if constexpr (Appendable<Output>) return output.size();
            return 0;
        }
        void truncate([[maybe_unused]] std::size_t size) override {
            if constexpr (requires { output.truncate(output.size()); }) {
                output.truncate(size);
            } else if constexpr (Appendable<Output>) {
                while (output.size() > size) output.pop_back();
            }
        }

        Output output{};
    };

    Slot* find(TypeIndex type) const;
    void require_unclaimed(TypeIndex type, std::string_view (*name)()) const;

    std::vector<std::unique_ptr<Slot>> slots_;
};

}  // namespace tactus
