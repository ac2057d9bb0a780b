// The other end of sockets.js.
#include <cstdlib>

#include <tactus/core/web/script.hpp>
#include <tactus/sockets/dialer.hpp>

TACTUS_SCRIPT(int, sockets, open, const char* url)
TACTUS_SCRIPT(void, sockets, send, int socket, const char* bytes, std::size_t size)
TACTUS_SCRIPT(int, sockets, next_size, int socket)
TACTUS_SCRIPT(double, sockets, take, int socket, char* bytes)
TACTUS_SCRIPT(bool, sockets, has_ended, int socket)
TACTUS_SCRIPT(void, sockets, close, int socket)
TACTUS_SCRIPT(char*, sockets, page_address)

namespace tactus::net {
namespace {

class PageLink final : public Link {
public:
    explicit PageLink(const std::string& url) : socket_(tactus_sockets_open(url.c_str())) {}
    ~PageLink() override { tactus_sockets_close(socket_); }

    void send(Channel channel, std::string bytes) override {
        if (channel == Channel::stream) tactus_sockets_send(socket_, bytes.data(), bytes.size());
    }
    bool open_datagrams(std::uint16_t /*port*/) override { return false; }

    std::optional<std::string> poll(FunctionRef<void(Arrival&&)> receive) override {
        for (int size = 0; (size = tactus_sockets_next_size(socket_)) >= 0;) {
            Arrival arrival{.bytes = std::string(size, 0)};
            arrival.age = from_seconds(tactus_sockets_take(socket_, arrival.bytes.data()));
            receive(std::move(arrival));
        }
        if (!tactus_sockets_has_ended(socket_)) return std::nullopt;
        return "the browser has closed the connection, or could not open it. A page from https needs wss://";
    }

private:
    int socket_;
};

class PageDialer final : public Dialer {
public:
    std::unique_ptr<Link> dial(const Address& relay, const std::string& room) override {
        return std::make_unique<PageLink>(relay.url() + "?room=" + room);
    }
};

}  // namespace

std::unique_ptr<Dialer> make_socket_dialer() { return std::make_unique<PageDialer>(); }

std::string page_address() {
    const std::unique_ptr<char, decltype(&std::free)> address(tactus_sockets_page_address(), std::free);
    return address.get();
}

}  // namespace tactus::net
