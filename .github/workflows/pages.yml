name: Pages

on:
  workflow_call:
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  board:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - run: .ci/pages target/board
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/board

  deploy:
    needs: board
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
