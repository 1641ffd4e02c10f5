name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          # The last one runs the tests. The replays are compared under all three.
          python-version: |
            3.13
            3.12
            3.11
          cache: pip
          cache-dependency-path: pyproject.toml
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: coverage
          path: htmlcov
          if-no-files-found: ignore

  others:
    name: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, runner: windows-2025, run: ./run.cmd, python: .venv/Scripts/python }
          - { system: macos, runner: macos-15, run: ./run, python: .venv/bin/python }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: pyproject.toml
      - name: Tests
        run: ${{ matrix.run }} test
      - name: Standalone game
        if: ${{ !cancelled() }}
        run: ${{ matrix.python }} -m tools.standalone
