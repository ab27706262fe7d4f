extends:
  - recommended-strict
rules:
  # The server is self-hosted, so its default addresses are on loopback.
  no-server-example.com: off
  # Health checks and the clock cannot be refused, and a WebSocket upgrade answers 101.
  operation-4xx-response: off
  operation-2xx-response: off
