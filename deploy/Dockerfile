# From the top of the checkout: docker build --file deploy/Dockerfile --tag vitrine .
FROM swift:6.3-bookworm AS build
WORKDIR /source
COPY . .
RUN deploy/package /packages

# The package and the archive alone, for: --target packages --output dist
FROM scratch AS packages
COPY --from=build /packages /

FROM debian:bookworm-slim
COPY --from=build /packages/*.deb /packages/
# The user's id is fixed, so that a volume stays its own across builds. curl is for the health check.
RUN useradd --uid 10001 --home-dir /var/lib/vitrine vitrine \
    && install --directory --owner vitrine --group vitrine --mode 700 /var/lib/vitrine \
    && apt-get update \
    && apt-get install --yes --no-install-recommends /packages/*.deb curl \
    && rm -rf /packages /var/lib/apt/lists/* /etc/vitrine/vitrine.yaml

USER 10001:10001
# It serves vitrine.yaml from here, and the starter until there is one.
WORKDIR /etc/vitrine
ENV VITRINE_LISTEN=0.0.0.0:8080 VITRINE_DATA=/var/lib/vitrine
VOLUME /var/lib/vitrine
EXPOSE 8080
HEALTHCHECK --timeout=5s --start-period=5s \
    CMD ["sh", "-c", "curl --silent --fail --noproxy '*' http://127.0.0.1:${VITRINE_LISTEN##*:}/healthz"]
ENTRYPOINT ["vitrine"]
