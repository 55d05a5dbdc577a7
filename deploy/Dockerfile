# From the project's root: docker build --file deploy/Dockerfile --tag dsafit .
ARG BASE=python:3.11.13-slim-bookworm

# Only the installed package leaves this stage, so a stray file in the checkout cannot reach the image.
FROM ${BASE} AS build
COPY . /source
RUN python -m venv /opt/dsafit \
 && /opt/dsafit/bin/pip install --no-cache-dir --constraint /source/deploy/constraints.txt /source

FROM ${BASE}
# For names in PDF reports that the bundled font lacks, such as Chinese, Japanese and Korean ones.
RUN apt-get update \
 && apt-get install --yes --no-install-recommends fonts-noto-cjk fonts-noto-core \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/dsafit /opt/dsafit
RUN useradd --uid 10001 --home-dir /var/cache/dsafit --create-home --shell /usr/sbin/nologin dsafit
ENV PATH=/opt/dsafit/bin:$PATH NUMBA_CACHE_DIR=/var/cache/dsafit/numba MALLOC_ARENA_MAX=2
USER 10001
WORKDIR /var/cache/dsafit
RUN dsafit warm-up
# Writable under --read-only: on another kind of processor the kernels are compiled again.
VOLUME /var/cache/dsafit
EXPOSE 8501
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
  CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8501); c.request('GET', '/_stcore/health'); raise SystemExit(c.getresponse().status != 200)"]
# This refuses to start until sign-in is set up.
CMD ["dsafit", "serve", "--address", "0.0.0.0", "--port", "8501"]
