# `docker compose up --build --wait`, then open http://127.0.0.1:8000. See docs/running.md.
name: rami

x-checks: &checks
  interval: 10s
  timeout: 5s
  start_period: 30s

x-redis: &redis
  image: redis:7.4-alpine
  user: redis
  restart: unless-stopped
  healthcheck:
    <<: *checks
    test: [CMD, redis-cli, -e, -p, "6379", ping]

x-rami: &rami
  build: .
  init: true
  restart: unless-stopped
  environment:
    RAMI_REDIS_URL: redis://store:6379
    RAMI_QUEUE_URL: redis://queue:6379
    RAMI_ARCHIVE_URL: ${ARCHIVE_URL:-${RAMI_ARCHIVE_URL:-sqlite:////archive/archive.sqlite3}}
    RAMI_DATA_DIR: /data
  env_file:
    - path: .env # Any other RAMI_* settings.
      required: false
  depends_on:
    store: { condition: service_healthy }
    queue: { condition: service_healthy }
    archive: { condition: service_healthy, required: false }

services:
  store:
    <<: *redis
    command:
      - sh
      - -c
      - >-
        half=$$(awk '/MemTotal/ { print int($$2 / 2048) }' /proc/meminfo);
        exec redis-server --port 6379 --dir /data --save "" --appendonly yes --appendfsync always
        --maxmemory "${RAMI_STORE_MEMORY_MB:-$$half}"mb --maxmemory-policy noeviction
    volumes: [games:/data]

  # Disposable: a lost job is enqueued again from the store.
  queue:
    <<: *redis
    command: redis-server --port 6379 --dir /data --save ""

  # In place of SQLite, if .env has these two lines. The second is not a RAMI_ name, because
  # `rami serve` reads .env too, and could not reach this host. See docs/archive.md.
  #   COMPOSE_PROFILES=archive
  #   ARCHIVE_URL=postgresql://rami@archive/rami
  archive:
    profiles: [archive]
    image: postgres:17-alpine
    user: postgres
    restart: unless-stopped
    environment:
      POSTGRES_USER: rami
      POSTGRES_HOST_AUTH_METHOD: trust # Like Redis, it is reached only from this network.
    volumes: [archive:/var/lib/postgresql/data]
    healthcheck:
      <<: *checks
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, rami]

  api:
    <<: *rami
    command: rami api --host 0.0.0.0 --port 8000
    ports: ["${PUBLISH:-127.0.0.1:8000}:8000"]
    volumes: [signing-keys:/data, ended-games:/archive]
    healthcheck:
      <<: *checks
      test:
        - CMD
        - python
        - -c
        - |
          from http.client import HTTPConnection
          api = HTTPConnection("localhost:8000")
          api.request("GET", "/readyz")
          assert api.getresponse().status == 200

  worker:
    <<: *rami
    command: rami-worker
    volumes: [ended-games:/archive]
    healthcheck:
      <<: *checks
      # A worker listens on no port. It reports to the store, and the API counts the reports.
      test:
        - CMD
        - python
        - -c
        - |
          import json
          from http.client import HTTPConnection
          api = HTTPConnection("api:8000")
          api.request("GET", "/readyz")
          assert json.load(api.getresponse())["workers"] > 0

volumes:
  archive:
  ended-games:
  games:
  signing-keys:
