#pragma once

#include <deque>

#include <tactus/net/relay/switchboard.hpp>

namespace tactus::tests {

/// A relay's logic and the links to it, in memory and on a clock that the test moves. Messages arrive at once.
class ModelNetwork final : public net::Dialer, net::Wires {
public:
    explicit ModelNetwork(const Clock& clock, const net::Switchboard::Settings& settings = {.datagram_port = 1})
        : board(std::in_place, static_cast<net::Wires&>(*this), clock, settings) {}

    std::unique_ptr<net::Link> dial(const net::Address& /*relay*/, const std::string& /*room*/) override {
        const net::Connection connection = ++connections_;
        lines_[connection].ended = !board;
        if (board) board->open(connection);
        return std::make_unique<ModelLink>(*this, connection);
    }

    /// Breaks it, as a process that is killed does.
    void sever(net::Connection connection) {
        lines_.at(connection).ended = true;
        if (board) board->close(connection);
    }
    void kill_relay() {
        board.reset();
        for (auto& [connection, line] : lines_) line.ended = true;
    }
    net::Connection last_connection() const { return connections_; }

    std::optional<net::Switchboard> board;
    /// Whether the next links are like a page's.
    bool has_datagrams = true;
    /// Those to addresses that no link has.
    std::vector<std::pair<net::Origin, std::string>> stray_datagrams;

private:
    struct Line {
        std::deque<net::Link::Arrival> arrived;
        bool ended = false;
    };

    struct ModelLink final : net::Link {
        ModelLink(ModelNetwork& all, net::Connection own) : network(all), connection(own) {}
        ~ModelLink() override { network.sever(connection); }

        void send(net::Channel channel, std::string bytes) override {
            if (network.lines_.at(connection).ended) return;
            if (channel == net::Channel::stream) return network.board->receive(connection, bytes);
            network.board->receive_datagram(std::to_string(connection), bytes);
        }
        bool open_datagrams(std::uint16_t /*port*/) override { return has_datagrams; }
        std::optional<std::string> poll(FunctionRef<void(Arrival&&)> receive) override {
            Line& line = network.lines_.at(connection);
            for (Arrival& arrival : std::exchange(line.arrived, {})) receive(std::move(arrival));
            return line.ended && line.arrived.empty() ? std::optional<std::string>("closed") : std::nullopt;
        }

        ModelNetwork& network;
        net::Connection connection;
        bool has_datagrams = network.has_datagrams;
    };

    void send(net::Connection connection, std::string message) override {
        lines_.at(connection).arrived.push_back({net::Channel::stream, std::move(message)});
    }
    void send_datagram(const net::Origin& to, std::string_view datagram) override {
        const auto line = lines_.find(std::strtoull(to.c_str(), nullptr, 10));
        if (line == lines_.end()) return void(stray_datagrams.emplace_back(to, datagram));
        line->second.arrived.push_back({net::Channel::datagrams, std::string(datagram)});
    }
    void close(net::Connection connection) override { lines_.at(connection).ended = true; }

    std::map<net::Connection, Line> lines_;
    net::Connection connections_ = 0;
};

}  // namespace tactus::tests
