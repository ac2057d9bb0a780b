#include <mutex>

#include <boost/asio/connect.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/beast/websocket/ssl.hpp>

#include <tactus/os/environment.hpp>
#include <tactus/sockets/detail/web_socket.hpp>
#include <tactus/sockets/dialer.hpp>

namespace tactus::net {
namespace sockets {
namespace {

using PlainSocket = WebSocketOver<Tcp::socket>;
using SecureSocket = WebSocketOver<asio::ssl::stream<Tcp::socket>>;

/// A link as the sockets' thread has it. Only `take` is for other threads.
class Call : public std::enable_shared_from_this<Call> {
public:
    Call(asio::io_context& context, Address relay, const std::string& room)
        : context_(context),
          relay_(std::move(relay)),
          target_(relay_.path + "?room=" + room),
          resolver_(context),
          datagrams_(context) {}

    /// `tls` is for a secure address.
    void connect(asio::ssl::context* tls) {
        resolver_.async_resolve(
            relay_.host, std::to_string(relay_.port),
            [self = shared_from_this(), tls](ErrorCode error, const Tcp::resolver::results_type& found) {
                if (!self->goes_on(error)) return;
                if (tls) return self->reach(std::make_shared<SecureSocket>(self->context_, *tls), found);
                self->reach(std::make_shared<PlainSocket>(self->context_), found);
            });
    }

    void send(Channel channel, std::string bytes) {
        ErrorCode ignored;
        if (channel == Channel::datagrams) {
            datagrams_.send(asio::buffer(bytes), 0, ignored);
        } else if (is_open_) {
            socket_->send(std::move(bytes));
        } else {
            unsent_.push_back(std::move(bytes));
        }
    }

    void open_datagrams(std::uint16_t port) {
        if (datagrams_.is_open() || hung_up_) return;
        ErrorCode error;
        std::ignore = datagrams_.connect({peer_.address(), port}, error);
        if (error || datagrams_.non_blocking(true, error)) return;
        receive_datagrams(datagrams_, shared_from_this(),
                          [this](const Udp::endpoint&, std::string_view bytes) { keep(Channel::datagrams, bytes); });
    }

    void hang_up() {
        hung_up_ = true;
        resolver_.cancel();
        ErrorCode ignored;
        std::ignore = datagrams_.close(ignored);
        if (socket_) is_open_ ? socket_->close() : socket_->abort();
    }

    std::optional<std::string> take(FunctionRef<void(Link::Arrival&&)> receive) {
        std::unique_lock lock(mutex_);
        std::vector<Link::Arrival> all = std::exchange(arrived_, {});
        const std::optional<std::string> end = end_;
        arrived_bytes_ = 0;
        lock.unlock();
        const Duration now = clock_.now();
        for (Link::Arrival& arrival : all) receive({arrival.channel, std::move(arrival.bytes), now - arrival.age});
        return end;
    }

private:
    bool goes_on(ErrorCode error) {
        if (error) finish(error.message());
        return !error && !hung_up_;
    }

    void finish(std::string reason) {
        const std::scoped_lock lock(mutex_);
        if (!end_) end_ = std::move(reason);
    }

    /// Until it is taken, its `age` is the instant of its coming.
    void keep(Channel channel, std::string_view bytes) {
        const std::scoped_lock lock(mutex_);
        if (arrived_bytes_ > most_queued_bytes && !end_) end_ = "it sends more than the game takes";
        if (end_) return;
        arrived_bytes_ += bytes.size() + sizeof(Link::Arrival);
        arrived_.push_back({channel, std::string(bytes), clock_.now()});
    }

    template <class Socket>
    void reach(const std::shared_ptr<Socket>& socket, const Tcp::resolver::results_type& found) {
        socket_ = socket;
        asio::async_connect(socket->socket(), found,
                            [self = shared_from_this(), socket](ErrorCode error, const Tcp::endpoint& peer) {
                                if (!self->goes_on(error)) return;
                                self->peer_ = peer;
                                std::ignore = socket->socket().set_option(Tcp::no_delay(true), error);
                                self->secure(socket);
                            });
    }

    void secure(const std::shared_ptr<PlainSocket>& socket) { upgrade(socket); }
    void secure(const std::shared_ptr<SecureSocket>& socket) {
        auto& tls = socket->stream.next_layer();
        tls.set_verify_callback(asio::ssl::host_name_verification(relay_.host));
        SSL_set_tlsext_host_name(tls.native_handle(), relay_.host.c_str());
        tls.async_handshake(asio::ssl::stream_base::client, Done([self = shared_from_this(), socket](ErrorCode error) {
                                if (self->goes_on(error)) self->upgrade(socket);
                            }));
    }

    template <class Socket>
    void upgrade(const std::shared_ptr<Socket>& socket) {
        socket->stream.async_handshake(relay_.authority(), target_,
                                       Done([self = shared_from_this(), socket](ErrorCode error) {
                                           if (self->goes_on(error)) self->open();
                                       }));
    }

    void open() {
        is_open_ = true;
        socket_->start([this](std::string_view bytes) { keep(Channel::stream, bytes); },
                       [self = shared_from_this()](std::string reason) { self->finish(std::move(reason)); });
        for (std::string& message : std::exchange(unsent_, {})) socket_->send(std::move(message));
    }

    asio::io_context& context_;
    const Address relay_;
    const std::string target_;
    Tcp::resolver resolver_;
    Tcp::endpoint peer_;
    std::shared_ptr<WebSocket> socket_;
    Udp::socket datagrams_;
    std::vector<std::string> unsent_;
    bool is_open_ = false, hung_up_ = false;

    SystemClock clock_;
    std::mutex mutex_;
    std::vector<Link::Arrival> arrived_;
    std::size_t arrived_bytes_ = 0;
    std::optional<std::string> end_;
};

class SocketLink final : public Link {
public:
    SocketLink(asio::io_context& context, std::shared_ptr<Call> call) : context_(context), call_(std::move(call)) {}
    ~SocketLink() override {
        post([call = std::move(call_)] { call->hang_up(); });
    }

    void send(Channel channel, std::string bytes) override {
        post([call = call_, channel, bytes = std::move(bytes)]() mutable { call->send(channel, std::move(bytes)); });
    }
    bool open_datagrams(std::uint16_t port) override {
        post([call = call_, port] { call->open_datagrams(port); });
        return true;
    }
    std::optional<std::string> poll(FunctionRef<void(Arrival&&)> receive) override { return call_->take(receive); }

private:
    void post(std::function<void()> work) { asio::post(context_, std::move(work)); }

    asio::io_context& context_;
    std::shared_ptr<Call> call_;
};

class SocketDialer final : public Dialer {
public:
    SocketDialer() { loop_.start(); }
    ~SocketDialer() override {
        loop_.stop([] {}, std::chrono::milliseconds(500));
    }

    std::unique_ptr<Link> dial(const Address& relay, const std::string& room) override {
        const auto call = std::make_shared<Call>(loop_.context, relay, room);
        asio::post(loop_.context, std::function<void()>([this, call, secure = relay.secure] {
                       call->connect(secure ? &tls() : nullptr);
                   }));
        return std::make_unique<SocketLink>(loop_.context, call);
    }

private:
    asio::ssl::context& tls() {
        if (tls_) return *tls_;
        tls_.emplace(asio::ssl::context::tls_client);
        tls_->set_verify_mode(asio::ssl::verify_peer);
        // OpenSSL's own place for them is that of the machine on which the game was built. Its variables still count.
        ErrorCode ignored;
        std::ignore = tls_->set_default_verify_paths(ignored);
        for (const char* store : os::certificate_stores()) SSL_CTX_load_verify_store(tls_->native_handle(), store);
        return *tls_;
    }

    std::optional<asio::ssl::context> tls_;
    Loop loop_;
};

}  // namespace
}  // namespace sockets

std::unique_ptr<Dialer> make_socket_dialer() { return std::make_unique<sockets::SocketDialer>(); }

std::string page_address() { return {}; }

}  // namespace tactus::net
