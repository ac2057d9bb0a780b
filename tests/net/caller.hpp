#pragma once

#include <map>
#include <thread>

#include <gmock/gmock.h>

#include <tactus/net/link.hpp>
#include <tactus/net/protocol.hpp>

namespace tactus::tests {

/// Speaks the protocol by hand.
struct Caller {
    Caller(net::Dialer& dialer, const net::Hello& hello, const net::Address& relay = {})
        : link(dialer.dial(relay, hello.room)) {
        send(hello);
    }

    void send(const net::ToRelay& message) const { link->send(net::Channel::stream, net::encode(message)); }
    void send_datagram(const net::ToRelay& message) {
        link->send(net::Channel::datagrams, net::with_token(last<net::Welcome>().token, net::encode(message)));
    }

    /// All of one kind that have come.
    template <class Message>
    std::vector<Message> all() {
        end = link->poll([&](const net::Link::Arrival& arrival) {
            std::string_view bytes = arrival.bytes;
            if (arrival.channel == net::Channel::datagrams) net::take_token(bytes);
            heard.push_back(net::decode_to_member(bytes).value());
        });
        std::vector<Message> found;
        for (const net::ToMember& message : heard) {
            if (const auto* one = std::get_if<Message>(&message)) found.push_back(*one);
        }
        return found;
    }
    template <class Message>
    Message last() {
        const std::vector<Message> found = all<Message>();
        return found.empty() ? Message{} : found.back();
    }
    /// For real sockets. It gives up after half a minute, or at the link's end.
    template <class Message>
    Message next() {
        const auto is_wanted = [](const net::ToMember& one) { return std::holds_alternative<Message>(one); };
        for (int tries = 0; tries < 6000 &&
                            std::cmp_less_equal(all<Message>().size(), taken[net::ToMember(Message{}).index()]) && !end;
             ++tries)
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        const std::size_t place = taken[net::ToMember(Message{}).index()]++;
        return std::cmp_less(place, std::ranges::count_if(heard, is_wanted)) ? all<Message>()[place] : Message{};
    }
    std::string refusal() { return last<net::Farewell>().reason; }

    /// By tick.
    std::map<std::uint64_t, net::Frame> frames() {
        std::map<std::uint64_t, net::Frame> found;
        for (net::Frames& some : all<net::Frames>()) {
            for (const std::string& frame : some.frames) found[some.first_tick++] = net::decode_frame(frame).value();
        }
        return found;
    }

    std::unique_ptr<net::Link> link;
    std::vector<net::ToMember> heard;
    std::array<std::size_t, std::variant_size_v<net::ToMember>> taken{};
    std::optional<std::string> end;
};

inline net::Hello hello_to(std::string room, std::uint8_t players = 2) {
    return {.title = "game", .room = std::move(room), .may_create = true, .players = players, .seats = 1};
}

}  // namespace tactus::tests
