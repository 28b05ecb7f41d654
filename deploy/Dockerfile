# UNTESTED: this image has never been built. From the top of the repository:
#   docker build -f deploy/Dockerfile -t porchlight .
#   docker run -d --restart always --network host --stop-timeout 30 -v porchlight:/data porchlight
# On the host's network it stays on loopback, and believes a proxy there about who is calling.
FROM rust:1.95-bookworm AS build
COPY . /source
RUN cargo install --locked --path /source --root /built

FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates && rm -r /var/lib/apt/lists \
    && useradd --system --create-home --home-dir /data porchlight
COPY --from=build /built/bin/porchlight /usr/local/bin/
USER porchlight
VOLUME /data
ENTRYPOINT ["porchlight"]
CMD ["serve"]
