# docker compose up --build
services:
  game:
    build: .
    restart: unless-stopped
    ports: ["3000:3000"]
    volumes: ["data:/data"]
    environment:
      # Set it to the address that players open, such as https://example.org.
      PUBLIC_URL:

volumes:
  data:
