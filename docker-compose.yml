# Either way, the arcade is at http://localhost:7878:
#   docker compose up                                     one server on SQLite
#   docker compose --profile cluster up --scale node=3    PostgreSQL, three nodes and nginx

name: heroboard

# Passed on if they are set, in the shell or in `.env`.
x-settings: &settings
  HEROBOARD_JOIN_KEY:
  HEROBOARD_NAME:
  HEROBOARD_PUBLIC_URL:

services:
  server:
    # The empty profile is on when no other is asked for.
    profiles: ["", single]
    build: .
    restart: unless-stopped
    ports:
      - "${HEROBOARD_PORT:-7878}:7878"
    environment:
      <<: *settings
      HEROBOARD_BACKUP_DIR:
      HEROBOARD_TRUSTED_PROXY:
    volumes:
      - data:/data

  postgres:
    profiles: [cluster]
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: heroboard
      POSTGRES_PASSWORD: ${HEROBOARD_POSTGRES_PASSWORD:-heroboard}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, heroboard]
      interval: 2s
      retries: 30
    networks: [cluster]
    volumes:
      - postgres:/var/lib/postgresql/data

  node:
    profiles: [cluster]
    build: .
    restart: unless-stopped
    scale: 2
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      <<: *settings
      HEROBOARD_DATABASE: postgres://heroboard@postgres/heroboard
      # Apart from the URL, in which a / or an @ would have to be encoded.
      PGPASSWORD: ${HEROBOARD_POSTGRES_PASSWORD:-heroboard}
      HEROBOARD_TRUSTED_PROXY: 172.30.78.10,${HEROBOARD_TRUSTED_PROXY:-127.0.0.1}
    networks: [cluster]

  nginx:
    profiles: [cluster]
    image: nginx:stable
    restart: unless-stopped
    depends_on: [node]
    ports:
      - "${HEROBOARD_PORT:-7878}:80"
    environment:
      LISTEN: "80"
      NODES: node:7878
      # Docker's own.
      RESOLVER: 127.0.0.11
    networks:
      cluster:
        # Fixed, so that the nodes can trust it alone.
        ipv4_address: 172.30.78.10
    volumes:
      - ./deploy/nginx.conf.template:/etc/nginx/templates/default.conf.template:ro

networks:
  cluster:
    ipam:
      config:
        - subnet: 172.30.78.0/24
          ip_range: 172.30.78.128/25

volumes:
  data:
  postgres:
