# Either way, the arcade is at http://localhost:7878:
#   docker compose up                      one server on SQLite
#   docker compose --profile cluster up    PostgreSQL, two nodes and nginx

name: heroboard

x-node: &node
  profiles: [cluster]
  build: .
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy

x-node-settings: &node-settings
  HEROBOARD_DATABASE: postgres://heroboard@postgres/heroboard
  # Apart from the URL, in which a / or an @ would have to be encoded.
  PGPASSWORD: ${HEROBOARD_POSTGRES_PASSWORD:-heroboard}
  HEROBOARD_TRUSTED_PROXY: 172.30.78.10,${HEROBOARD_TRUSTED_PROXY:-127.0.0.1}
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
      # Passed on if they are set, in the shell or in `.env`.
      HEROBOARD_PUBLIC_URL:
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

  # The addresses are fixed because nginx looks a name up only when it starts.
  node1:
    <<: *node
    environment:
      <<: *node-settings
      HEROBOARD_NODE_URL: /node/1
    networks:
      cluster:
        ipv4_address: 172.30.78.11

  node2:
    <<: *node
    environment:
      <<: *node-settings
      HEROBOARD_NODE_URL: /node/2
    networks:
      cluster:
        ipv4_address: 172.30.78.12

  nginx:
    profiles: [cluster]
    image: nginx:stable
    restart: unless-stopped
    depends_on: [node1, node2]
    ports:
      - "${HEROBOARD_PORT:-7878}:80"
    environment:
      LISTEN: "80"
      NODE_1: 172.30.78.11:7878
      NODE_2: 172.30.78.12:7878
    networks:
      cluster:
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
