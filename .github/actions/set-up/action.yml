name: Set up
description: Gives Rust's Debian image what the scripts in .ci expect to find
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 20
    - uses: mamba-org/setup-micromamba@v2
      with:
        micromamba-binary-path: /usr/local/bin/micromamba
        init-shell: none
    - shell: bash
      run: |
        git config --global --add safe.directory "$GITHUB_WORKSPACE"
        rustup component add clippy rustfmt
        apt-get update -qq
        apt-get install -y -qq python3-venv
