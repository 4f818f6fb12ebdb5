# A tag such as v0.2.0 drafts a release, and pushes the image. Started by hand, it only builds and tries them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - {architecture: amd64, runner: ubuntu-24.04}
          - {architecture: arm64, runner: ubuntu-24.04-arm}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      ARCHITECTURE: ${{ matrix.architecture }}
    steps:
      - uses: actions/checkout@v4
      # On Debian 12, since what is built runs only where glibc is at least as new. The second build reuses the first.
      - name: Build the package, the archive and the image
        run: |
          docker build --file deploy/Dockerfile --target packages --output dist .
          docker build --file deploy/Dockerfile --tag "vitrine:$ARCHITECTURE" .
          docker save "vitrine:$ARCHITECTURE" | gzip >"dist/vitrine-image-$ARCHITECTURE.tar.gz"
      - name: Try the archive and the image
        run: |
          tar --extract --file dist/vitrine-*-linux-*.tar.gz --directory "$RUNNER_TEMP" --strip-components 1
          "$RUNNER_TEMP/bin/vitrine" --offline fetch machine
          docker run --rm "vitrine:$ARCHITECTURE" --offline fetch machine
      - name: Check that the tag names this version
        if: github.event_name == 'push'
        run: test "$("$RUNNER_TEMP/bin/vitrine" --version)" = "vitrine ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.architecture }}
          path: dist/

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
      # Where the image goes, as HOST/NAME. Without it, the images are only among the release's files.
      IMAGE: ${{ vars.IMAGE }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release, with checksums
        working-directory: dist
        run: |
          sha256sum vitrine* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes ./*
      - name: Push one image for both architectures
        if: env.IMAGE != ''
        run: |
          tag=$IMAGE:${GITHUB_REF_NAME#v}
          docker login "${IMAGE%%/*}" --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          for architecture in amd64 arm64; do
            docker load --input "dist/vitrine-image-$architecture.tar.gz"
            docker tag "vitrine:$architecture" "$tag-$architecture"
            docker push "$tag-$architecture"
          done
          docker buildx imagetools create --tag "$tag" "$tag-amd64" "$tag-arm64"
