tactus_module(online PUBLIC Tactus::app Tactus::sockets)
