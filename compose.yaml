# Tablescribe on PostgreSQL and Redis. docs/operator.md says how to run it.
services:
  tablescribe:
    build: .
    command: [serve, --host, 0.0.0.0, --workers, "${WORKERS:-2}"]
    environment:
      TABLESCRIBE_DATABASE_URL: postgresql://tablescribe@postgres/tablescribe
      PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
      TABLESCRIBE_REDIS_URL: redis://redis
      TABLESCRIBE_ADMIN_KEY: ${TABLESCRIBE_ADMIN_KEY:?Choose a long random admin key}
      TABLESCRIBE_PUBLIC_URL: ${TABLESCRIBE_PUBLIC_URL:-http://localhost:8000}
      TABLESCRIBE_SIGNING_KEY: ${TABLESCRIBE_SIGNING_KEY:-}
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
    ports: ["8000:8000"]
    volumes: ["backups:/data"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: tablescribe
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["records:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that first sets the database up listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tablescribe]
      interval: 2s
      retries: 30
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped

volumes:
  backups:
  records:
