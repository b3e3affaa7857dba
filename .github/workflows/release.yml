# A version tag publishes the archives as a release, and the image in this repository's registry.
# Started by hand on a branch, it builds them all and publishes nothing.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]
  workflow_dispatch:

permissions: {}

concurrency: release-${{ github.ref }}

defaults:
  run:
    shell: bash

env:
  # As in the Dockerfile.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        # The programs need a glibc as new as their builder's, so that is an old one.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, windows-2025, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    permissions:
      contents: read
    env:
      # So that the programs need no Visual C++ Redistributable.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      # The runner has no NASM.
      AWS_LC_SYS_PREBUILT_NASM: "1"
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown --no-self-update
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: cargo xtask dist
      - name: Verify the golden replays with the packed server
        run: |
          server=$(echo target/dist/*/heroboard-server*)
          for replay in engine/src/games/*/golden/*.json; do
            "$server" verify "$replay" > /dev/null
          done
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.runner }}
          path: |
            target/dist/*.tar.gz
            target/dist/*.zip
            target/dist/*.sha256
          if-no-files-found: error

  image:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { arch: amd64, runner: ubuntu-24.04 }
          - { arch: arm64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    permissions:
      contents: read
    env:
      ARCH: ${{ matrix.arch }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Build
        run: docker build --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" --tag "heroboard:$ARCH" .
      - name: Check that it becomes ready
        run: |
          docker run --detach --name heroboard --publish 127.0.0.1:7878:7878 "heroboard:$ARCH"
          curl --fail --silent --show-error --retry 6 --retry-all-errors http://127.0.0.1:7878/readyz
          docker stop heroboard
      - run: docker save --output "$ARCH.tar" "heroboard:$ARCH"
      - uses: actions/upload-artifact@v7
        with:
          name: image-${{ matrix.arch }}
          path: ${{ matrix.arch }}.tar
          if-no-files-found: error

  # The two jobs that may write build nothing, so no dependency's build script meets their tokens.
  push-image:
    if: github.ref_type == 'tag'
    needs: [archive, image]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      packages: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: image-*
          merge-multiple: true
      - name: Push both architectures under one name
        env:
          TOKEN: ${{ github.token }}
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$TOKEN"
          image=ghcr.io/${GITHUB_REPOSITORY,,} version=${GITHUB_REF_NAME#v}
          for arch in amd64 arm64; do
            docker load --input "$arch.tar"
            docker tag "heroboard:$arch" "$image:$version-$arch"
            docker push "$image:$version-$arch"
          done
          tags=(--tag "$image:$version")
          [[ $version = *-* ]] || tags+=(--tag "$image:latest")
          docker buildx imagetools create "${tags[@]}" "$image:$version-amd64" "$image:$version-arm64"

  release:
    needs: push-image
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: archive-*
          merge-multiple: true
      - run: sha256sum --check ./*.sha256
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          flags=(--repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes)
          [[ $GITHUB_REF_NAME != *-* ]] || flags+=(--prerelease)
          gh release create "$GITHUB_REF_NAME" "${flags[@]}" heroboard-*
