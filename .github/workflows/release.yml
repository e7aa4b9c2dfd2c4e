name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  files:
    runs-on: ubuntu-latest
    container:
      image: rust:1.95-bookworm
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - name: The tag names the version
        run: test "$GITHUB_REF_NAME" = "v$(.ci/version)"
      - run: .ci/release
      - uses: actions/upload-artifact@v4
        with:
          name: files
          path: target/dist
          if-no-files-found: error

  publish:
    needs: [ci, files]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: files
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes "CHANGELOG.md, in each archive, says what is new." ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  pages:
    needs: publish
    uses: ./.github/workflows/pages.yml
    permissions:
      contents: read
      pages: write
      id-token: write
