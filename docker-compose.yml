# `docker compose up` runs one server on SQLite, at http://localhost:7878.

name: heroboard

services:
  server:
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

volumes:
  data:
