# docker compose up --build
services:
  game:
    build: .
    restart: unless-stopped
    ports: ["2567:2567"]
    volumes: ["data:/data"]
    environment:
      # Set it to the address that players open, such as https://example.org.
      PAREA_PUBLIC_URL:

volumes:
  data:
