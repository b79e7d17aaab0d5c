# Shaka in production. docs/self-hosting.md says what to put in .env beside this file.
name: shaka

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-health: &health
  interval: 10s
  timeout: 10s
  retries: 5
  start_period: 60s

x-shaka: &shaka
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # The image's volume is for SQLite. Each container would get an empty one.
  tmpfs: [/data]
  environment:
    DATABASE_URL: postgres://shaka:${POSTGRES_PASSWORD:?put a random one of letters and digits in .env}@postgres:5432/shaka
    REDIS_URL: redis://redis:6379/0
    SECRET_KEY: ${SECRET_KEY:?put 50 or more random characters in .env}
    ALLOWED_HOSTS: ${ALLOWED_HOSTS:?put the name of the site in .env}
    EMAIL_URL: ${EMAIL_URL:-}
    TIME_ZONE: ${TIME_ZONE:-}
    SHAKA_EMAIL_FROM: ${SHAKA_EMAIL_FROM:-}
    SHAKA_LOG_LEVEL: ${SHAKA_LOG_LEVEL:-}
    SHAKA_METRICS_TOKEN: ${SHAKA_METRICS_TOKEN:-}
    SHAKA_PARALLEL_FILLS: ${SHAKA_PARALLEL_FILLS:-}
    SHAKA_PLAIN_HTTP: ${SHAKA_PLAIN_HTTP:-false}
    SHAKA_POOL_STYLE: ${SHAKA_POOL_STYLE:-}
    SHAKA_ENGINE_PROCESSES: ${SHAKA_ENGINE_PROCESSES:-}
    SHAKA_WEB_THREADS: ${SHAKA_WEB_THREADS:-}
    # The web servers publish no port, so requests reach them only through the proxy.
    SHAKA_TRUSTED_PROXIES: "*"
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  postgres:
    <<: *service
    image: postgres:17-alpine
    shm_size: 256mb
    environment:
      POSTGRES_USER: shaka
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a random one of letters and digits in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *health
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, shaka]

  redis:
    <<: *service
    image: redis:7-alpine
    # Nothing in Redis has to outlive it.
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      <<: *health
      test: [CMD, redis-cli, ping]

  migrate:
    <<: *shaka
    command: [shakaserver, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *shaka
    command: [shakaserver, serve, --host, 0.0.0.0, --port, "8000"]
    healthcheck:
      <<: *health
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz")

  worker:
    <<: *shaka
    command: [celery, -A, shakaserver, worker, --concurrency, "1", --without-mingle, --without-gossip]
    # Making puzzles gives way to serving pages.
    cpu_shares: 128
    stop_grace_period: 30s
    healthcheck:
      <<: *health
      interval: 60s
      timeout: 30s
      test: [CMD-SHELL, celery -A shakaserver inspect ping -t 10 -d "celery@$$(uname -n)"]

  beat:
    <<: *shaka
    command: [celery, -A, shakaserver, beat, --enable-remote-control]
    healthcheck:
      <<: *health
      interval: 60s
      timeout: 30s
      test: [CMD-SHELL, celery -A shakaserver inspect ping -t 10 -d "celerybeat@$$(uname -n)"]

  proxy:
    <<: *service
    image: caddy:2-alpine
    ports: ["80:80", "443:443", "443:443/udp"]
    networks: [default, public]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8080/"]
    depends_on:
      web:
        condition: service_healthy

networks:
  # Without IPv6 here, Docker relays IPv6 visitors from one address, under one rate limit.
  public:
    enable_ipv6: ${SHAKA_IPV6:-true}

volumes:
  certificates:
  postgres:
