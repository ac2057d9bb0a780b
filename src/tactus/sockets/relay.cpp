#include <unordered_map>

#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>

#include <tactus/net/relay/switchboard.hpp>
#include <tactus/sockets/detail/web_socket.hpp>
#include <tactus/sockets/relay.hpp>

namespace tactus::net {
namespace sockets {
namespace {

constexpr Duration busy_interval = std::chrono::milliseconds(4), idle_interval = std::chrono::milliseconds(100);
/// For an HTTP request and its answer.
constexpr Duration time_for_request = std::chrono::seconds(10);
/// Past this, in all connections together, the one with the longest queue is dropped.
constexpr std::size_t most_bytes_in_queues = 256 << 20;

/// In the text form that Prometheus reads.
std::string counters_page(const RelayCounters& all) {
    const std::initializer_list<std::pair<const char*, std::uint64_t>> named{
        {"connections", all.connections},
        {"rooms", all.rooms},
        {"members", all.members},
        {"rooms_opened_total", all.rooms_opened},
        {"refusals_total", all.refusals},
        {"frames_total", all.frames},
        {"missed_inputs_total", all.missed_inputs},
        {"states_passed_total", all.states_passed},
        {"differences_total", all.differences},
        {"received_bytes_total", all.bytes_received},
        {"sent_bytes_total", all.bytes_sent},
        {"dropped_datagrams_total", all.datagrams_dropped}};
    std::string page;
    for (const auto& [name, value] : named) page += text("tactus_relay_{} {}\n", name, value);
    return page;
}

class SocketRelay final : public Relay, Wires {
public:
    ~SocketRelay() override {
        loop_.stop([this] { shut_down(); }, std::chrono::seconds(2));
    }

    Result<> listen(const Settings& settings) {
        ErrorCode error;
        const asio::ip::address host =
            asio::ip::make_address(settings.host == "localhost" ? "127.0.0.1" : settings.host, error);
        if (error)
            return fail("a relay listens on an address such as 127.0.0.1 or 0.0.0.0, and not on '{}'",
                        plain_text(settings.host, 64));
        // A port that is free for TCP may be taken for UDP.
        for (int tries = settings.port == 0 ? 8 : 1; tries > 0; --tries) {
            if (error = bind(host, settings.port); !error) break;
        }
        if (error)
            return fail("the relay cannot listen on {}: {}", Address{false, settings.host, settings.port}.authority(),
                        error.message());
        address_ = {false, host.to_string(), acceptor_.local_endpoint().port()};
        most_connections_ = settings.most_connections;
        board_.emplace(static_cast<Wires&>(*this), clock_,
                       Switchboard::Settings{settings.code_prefix, settings.most_rooms, address_.port});
        accept_next();
        receive_datagrams(datagrams_, nullptr, [this](const Udp::endpoint& from, std::string_view bytes) {
            board_->receive_datagram({reinterpret_cast<const char*>(from.data()), from.size()}, bytes);
        });
        advance();
        loop_.start();
        return {};
    }

    Address address() const override { return address_; }

    Address address_for_others() const override {
        Address address = address_;
        if (!asio::ip::make_address(address.host).is_unspecified()) return address;
        // Connecting sends nothing, and picks the interface that leads outwards. The address is one for examples.
        asio::io_context context;
        Udp::socket probe(context);
        ErrorCode error;
        std::ignore = probe.connect({asio::ip::make_address("192.0.2.1"), address.port}, error);
        address.host = error ? "127.0.0.1" : probe.local_endpoint().address().to_string();
        return address;
    }

    RelayCounters counters() override {
        std::promise<RelayCounters> counted;
        asio::post(loop_.context, std::function<void()>([&] { counted.set_value(board_->counters()); }));
        return counted.get_future().get();
    }

private:
    using Socket = WebSocketOver<Tcp::socket>;
    /// A connection, until it has become a WebSocket or has had its answer.
    struct Visitor {
        std::shared_ptr<Socket> socket;
        Duration came;
        beast::flat_buffer buffer;
        beast::http::request_parser<beast::http::empty_body> request;
        std::string answer;
    };

    ErrorCode bind(const asio::ip::address& host, std::uint16_t port) {
        try {
            acceptor_ = Tcp::acceptor(loop_.context, {host, port});
            datagrams_ = Udp::socket(loop_.context, {host, acceptor_.local_endpoint().port()});
            datagrams_.non_blocking(true);
            datagrams_.set_option(Udp::socket::receive_buffer_size(4 << 20));
            return {};
        } catch (const boost::system::system_error& failure) {
            return failure.code();
        }
    }

    void accept_next() {
        const auto socket = std::make_shared<Socket>(loop_.context);
        acceptor_.async_accept(socket->socket(), Done([this, socket](ErrorCode error) {
                                   // With no descriptors left it would fail again at once, so `advance` has the next
                                   // try.
                                   accepting_ = !error;
                                   if (error) return;
                                   accept_next();
                                   std::ignore = socket->socket().set_option(Tcp::no_delay(true), error);
                                   if (visitors_.size() + sockets_.size() < most_connections_) read_request(socket);
                               }));
    }

    void read_request(const std::shared_ptr<Socket>& socket) {
        const Connection connection = ++connections_;
        Visitor& visitor = visitors_[connection];
        visitor.socket = socket;
        visitor.came = clock_.now();
        beast::http::async_read(socket->socket(), visitor.buffer, visitor.request,
                                Moved([this, connection, &visitor](ErrorCode error, std::size_t) {
                                    if (error) {
                                        visitors_.erase(connection);
                                        return;
                                    }
                                    if (beast::websocket::is_upgrade(visitor.request.get())) {
                                        upgrade(connection, visitor);
                                    } else {
                                        answer(connection, visitor);
                                    }
                                }));
    }

    void answer(Connection connection, Visitor& visitor) {
        const std::string_view target = visitor.request.get().target();
        const std::string_view path = target.substr(0, target.find('?'));
        const bool known = path == "/health" || path == "/counters";
        const std::string page = !known              ? "This is a Tactus relay. It has /health and /counters.\n"
                                 : path == "/health" ? "ok\n"
                                                     : counters_page(board_->counters());
        visitor.answer =
            text("HTTP/1.1 {}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{}",
                 known ? "200 OK" : "404 Not Found", page.size(),
                 visitor.request.get().method() == beast::http::verb::head ? "" : page);
        asio::async_write(visitor.socket->socket(), asio::buffer(visitor.answer),
                          Moved([this, connection](ErrorCode, std::size_t) { visitors_.erase(connection); }));
    }

    void upgrade(Connection connection, Visitor& visitor) {
        visitor.socket->stream.async_accept(
            visitor.request.get(), Done([this, connection](ErrorCode error) {
                const std::shared_ptr<Socket> socket = visitors_.extract(connection).mapped().socket;
                if (error || !acceptor_.is_open()) return;
                sockets_.emplace(connection, socket);
                board_->open(connection);
                socket->start([this, connection](std::string_view bytes) { board_->receive(connection, bytes); },
                              [this, connection](const std::string&) {
                                  sockets_.erase(connection);
                                  board_->close(connection);
                              });
            }));
    }

    void send(Connection connection, std::string message) override {
        if (const auto found = sockets_.find(connection); found != sockets_.end())
            found->second->send(std::move(message));
    }

    void send_datagram(const Origin& to, std::string_view datagram) override {
        Udp::endpoint endpoint;
        endpoint.resize(to.copy(reinterpret_cast<char*>(endpoint.data()), endpoint.capacity()));
        ErrorCode ignored;
        datagrams_.send_to(asio::buffer(datagram), endpoint, 0, ignored);
    }

    void close(Connection connection) override {
        if (const auto found = sockets_.find(connection); found != sockets_.end()) found->second->close();
    }

    void advance() {
        board_->advance();
        if (clock_.now() >= next_sweep_) sweep();
        timer_.expires_after(sockets_.empty() ? idle_interval : busy_interval);
        timer_.async_wait(Done([this](ErrorCode error) {
            if (!error && acceptor_.is_open()) advance();
        }));
    }

    void sweep() {
        next_sweep_ = clock_.now() + idle_interval;
        if (!accepting_) {
            accepting_ = true;
            accept_next();
        }
        for (const auto& [connection, visitor] : visitors_) {
            if (clock_.now() - visitor.came > time_for_request) visitor.socket->abort();
        }
        std::size_t queued = 0;
        WebSocket* fullest = nullptr;
        for (const auto& [connection, socket] : sockets_) {
            queued += socket->queued_bytes();
            if (!fullest || socket->queued_bytes() > fullest->queued_bytes()) fullest = socket.get();
        }
        if (queued > most_bytes_in_queues) fullest->abort();
    }

    void shut_down() {
        ErrorCode ignored;
        std::ignore = acceptor_.close(ignored);
        std::ignore = datagrams_.close(ignored);
        timer_.cancel();
        for (const auto& [connection, visitor] : visitors_) visitor.socket->abort();
        board_->shut_down();
    }

    Loop loop_;
    SystemClock clock_;
    Tcp::acceptor acceptor_{loop_.context};
    Udp::socket datagrams_{loop_.context};
    asio::steady_timer timer_{loop_.context};
    Address address_;
    std::size_t most_connections_ = 0;
    std::unordered_map<Connection, Visitor> visitors_;
    std::unordered_map<Connection, std::shared_ptr<WebSocket>> sockets_;
    std::optional<Switchboard> board_;
    Connection connections_ = 0;
    Duration next_sweep_{};
    bool accepting_ = true;
};

}  // namespace
}  // namespace sockets

Result<std::unique_ptr<Relay>> Relay::start(const Settings& settings) {
    auto relay = std::make_unique<sockets::SocketRelay>();
    return relay->listen(settings).transform([&] { return std::unique_ptr<Relay>(std::move(relay)); });
}

}  // namespace tactus::net
