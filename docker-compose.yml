# nginx, two Parea processes, PostgreSQL and Redis. docs/reference/operations.md says what to put in .env.
name: parea

x-parea: &parea
  build: .
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

x-settings: &settings
  PAREA_PUBLIC_URL: ${PAREA_PUBLIC_URL:?Set it in .env to the URL that players open}
  PAREA_ADMIN_TOKEN: ${PAREA_ADMIN_TOKEN:?Set it in .env; make one with openssl rand -hex 24}
  PAREA_DATABASE: postgres://parea:${POSTGRES_PASSWORD:?Set it in .env; make one with openssl rand -hex 24}@postgres/parea
  PAREA_REDIS: redis://:${REDIS_PASSWORD:?Set it in .env; make one with openssl rand -hex 24}@redis
  PAREA_TRUST_PROXY: 172.28.67.10
  # Passed on only when it is set.
  PAREA_RETENTION_DAYS:

services:
  proxy:
    image: nginx:stable-alpine
    entrypoint: [nginx, -e, stderr, -p, /tmp, -c, /etc/parea/nginx.conf]
    user: nginx
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    tmpfs: [/tmp]
    ulimits: { nofile: 16384 }
    volumes: ["./deploy:/etc/parea:ro"]
    ports: ["${PROXY_PORT:-8080}:8080"]
    networks: { default: { ipv4_address: 172.28.67.10 } }
    depends_on:
      parea1: { condition: service_healthy }
      parea2: { condition: service_healthy }
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "8080"]
      interval: 10s

  # Their health check is the image's. Their addresses are fixed, since nginx looks names up only at its start.
  parea1:
    <<: *parea
    environment: { <<: *settings, PAREA_PROCESS_NAME: n1 }
    networks: { default: { ipv4_address: 172.28.67.11 } }

  parea2:
    <<: *parea
    environment: { <<: *settings, PAREA_PROCESS_NAME: n2 }
    networks: { default: { ipv4_address: 172.28.67.12 } }

  postgres:
    image: postgres:15-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: parea
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env; make one with openssl rand -hex 24}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which the server that sets up a new volume does not offer.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=parea]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:7-alpine
    command:
      [redis-server, --requirepass, "${REDIS_PASSWORD:?Set it in .env; make one with openssl rand -hex 24}"]
    restart: unless-stopped
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s

volumes:
  postgres:
  redis:

networks:
  default:
    # Without this, Docker passes IPv6 players on from its gateway, and they all count as one address.
    enable_ipv6: true
    ipam:
      config:
        - subnet: 172.28.67.0/24
          ip_range: 172.28.67.128/25
        - subnet: fd70:6172:6561::/64
