#pragma once

#include <deque>
#include <functional>
#include <future>
#include <thread>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <tactus/net/protocol.hpp>

namespace tactus::net::sockets {

namespace asio = boost::asio;
namespace beast = boost::beast;
using ErrorCode = boost::system::error_code;
using Tcp = asio::ip::tcp;
using Udp = asio::ip::udp;
/// One type for all handlers, since each other would compile Beast's operations again.
using Done = std::function<void(ErrorCode)>;
using Moved = std::function<void(ErrorCode, std::size_t)>;

/// A whole state, and some more.
inline constexpr std::size_t most_queued_bytes = most_state_bytes + (4 << 20);

/// Runs a context on a thread of its own.
class Loop {
public:
    void start() {
        thread_ = std::thread([this] {
            context.run();
            ended_.set_value();
        });
    }
    /// Runs `last` on the thread, and gives what is then still going on this long to end.
    void stop(std::function<void()> last, Duration timeout) {
        if (!thread_.joinable()) return;
        asio::post(context, std::move(last));
        busy_.reset();
        ended_.get_future().wait_for(timeout);
        context.stop();
        thread_.join();
    }

    asio::io_context context{1};

private:
    asio::executor_work_guard<asio::io_context::executor_type> busy_{context.get_executor()};
    std::promise<void> ended_;
    std::thread thread_;
};

/// An open WebSocket of binary messages, with a queue of those to send. It belongs to one thread.
class WebSocket : public std::enable_shared_from_this<WebSocket> {
public:
    virtual ~WebSocket() = default;

    /// `on_end` is called once, and never from within `send` or `close`. After `close`, `on_message` is not called.
    void start(std::function<void(std::string_view)> on_message, std::function<void(std::string)> on_end) {
        on_message_ = std::move(on_message);
        on_end_ = std::move(on_end);
        read_next();
    }
    void send(std::string message) {
        if (closing_ || !on_end_) return;
        queued_bytes_ += message.size();
        queue_.push_back(std::move(message));
        if (queued_bytes_ > most_queued_bytes) return abort();
        if (queue_.size() == 1) write_next();
    }
    /// After what is queued.
    void close() {
        const bool was_closing = std::exchange(closing_, true);
        if (!was_closing && queue_.empty()) send_close_frame();
    }
    virtual void abort() = 0;
    std::size_t queued_bytes() const { return queued_bytes_; }

private:
    virtual void read(beast::flat_buffer& buffer, Moved done) = 0;
    virtual void write(const std::string& message, Moved done) = 0;
    virtual void send_close_frame() = 0;

    void read_next() {
        read(buffer_, [self = shared_from_this()](ErrorCode error, std::size_t size) {
            if (error) {
                self->abort();
                self->on_message_ = nullptr;
                return std::exchange(self->on_end_, nullptr)(error.message());
            }
            if (!self->closing_) self->on_message_({static_cast<const char*>(self->buffer_.data().data()), size});
            self->buffer_.clear();
            self->read_next();
        });
    }
    void write_next() {
        write(queue_.front(), [self = shared_from_this()](ErrorCode error, std::size_t /*size*/) {
            if (error) return self->abort();
            self->queued_bytes_ -= self->queue_.front().size();
            self->queue_.pop_front();
            if (!self->queue_.empty()) return self->write_next();
            if (self->closing_) self->send_close_frame();
        });
    }

    std::function<void(std::string_view)> on_message_;
    std::function<void(std::string)> on_end_;
    beast::flat_buffer buffer_;
    std::deque<std::string> queue_;
    std::size_t queued_bytes_ = 0;
    bool closing_ = false;
};

/// Over TCP or TLS. Its owner does the handshakes, on `stream`.
template <class Transport>
class WebSocketOver final : public WebSocket {
public:
    template <class... Arguments>
    explicit WebSocketOver(Arguments&&... arguments) : stream(std::forward<Arguments>(arguments)...) {
        stream.binary(true);
        stream.auto_fragment(false);
        stream.read_message_max(most_message_bytes);
        // A browser answers pings for a hidden tab too.
        stream.set_option(
            beast::websocket::stream_base::timeout{std::chrono::seconds(10), std::chrono::seconds(30), true});
    }

    Tcp::socket& socket() { return beast::get_lowest_layer(stream); }
    void abort() override {
        ErrorCode ignored;
        std::ignore = socket().close(ignored);
    }

    /// Without compression.
    beast::websocket::stream<Transport, false> stream;

private:
    void read(beast::flat_buffer& buffer, Moved done) override { stream.async_read(buffer, std::move(done)); }
    void write(const std::string& message, Moved done) override {
        stream.async_write(asio::buffer(message), std::move(done));
    }
    void send_close_frame() override {
        stream.async_close(beast::websocket::close_code::normal, Done([self = shared_from_this()](ErrorCode) {}));
    }
};

/// Calls `receive` with each datagram and its sender, until the socket is closed. `owner` keeps the socket alive.
inline void receive_datagrams(Udp::socket& socket, const std::shared_ptr<void>& owner,
                              const std::function<void(const Udp::endpoint&, std::string_view)>& receive) {
    socket.async_wait(Udp::socket::wait_read, Done([&socket, owner, receive](ErrorCode error) {
                          if (error || !socket.is_open()) return;
                          // One more byte, by which one that is too long shows.
                          std::array<char, most_datagram_bytes + 1> bytes{};
                          Udp::endpoint sender;
                          constexpr int most_in_a_turn = 64;
                          for (int turn = 0; turn < most_in_a_turn && error != asio::error::would_block; ++turn) {
                              const std::size_t size = socket.receive_from(asio::buffer(bytes), sender, 0, error);
                              if (!error) receive(sender, {bytes.data(), size});
                          }
                          receive_datagrams(socket, owner, receive);
                      }));
}

}  // namespace tactus::net::sockets
