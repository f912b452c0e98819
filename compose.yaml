# Separate web, worker and beat processes on PostgreSQL and Redis: see docs/hosting/processes.md.
x-praetorium: &praetorium
  build: .
  restart: unless-stopped
  volumes: [data:/data]
  env_file: .env
  environment:
    DATABASE_URL: postgres://praetorium:${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}@postgres/praetorium
    REDIS_URL: redis://redis:6379/0
    # The port is published on loopback alone, so whatever reaches it is the host's proxy.
    PRAETORIUM_PROXY: "*"

# The site is healthy only while worker and beat run, so nothing may wait for its health.
x-once-migrated: &once-migrated
  migrate: {condition: service_completed_successfully}
  redis: {condition: service_started}

services:
  migrate:
    <<: *praetorium
    command: migrate
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *praetorium
    command: up --only web --host 0.0.0.0
    ports: ["127.0.0.1:8000:8000"]
    depends_on: *once-migrated
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *praetorium
    command: up --only worker
    depends_on: *once-migrated

  beat:
    <<: *praetorium
    command: up --only beat
    depends_on: *once-migrated

  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: [postgres:/var/lib/postgresql/data]
    environment:
      POSTGRES_USER: praetorium
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, praetorium]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  data:
  postgres:
