# The Heroboard server, with its browser client.

FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo xtask server

FROM debian:bookworm-slim
# curl is for the health check, and the certificates for --domain.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home heroboard \
    && install -d -o heroboard /data
COPY --from=build /source/target/release/heroboard-server /usr/local/bin/
ENV HEROBOARD_LISTEN=0.0.0.0:7878 \
    HEROBOARD_DATABASE=/data/heroboard.db
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 7878
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD curl --fail --silent --noproxy '*' --insecure https://127.0.0.1:7878/readyz \
        || curl --fail --silent --show-error --noproxy '*' http://127.0.0.1:7878/readyz | grep ok
ENTRYPOINT ["heroboard-server"]
CMD ["serve"]
