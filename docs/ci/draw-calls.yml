# For a game's repository, as .github/workflows/draw-calls.yml. It expects batchlab's Linux wheel in tools/wheels, and
# recorded input in tests/play.json.
name: draw calls

on: pull_request

permissions:
  contents: read
  pull-requests: write

jobs:
  batchlab:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v5
        with: { path: new }
      - uses: actions/checkout@v5
        with: { path: old, ref: "${{ github.event.pull_request.base.sha }}" }
      - name: Install batchlab
        run: |
          python3 -m venv batchlab
          batchlab/bin/pip install --no-index --find-links new/tools/wheels batchlab
          echo "$PWD/batchlab/bin" >> "$GITHUB_PATH"
      - name: Fail if any frame has more draw calls than before
        run: batchlab diff old new --replay new/tests/play.json --check --markdown report.md
      - name: Show the report on the run's page
        if: ${{ !cancelled() && hashFiles('report.md') }}
        run: cat report.md >> "$GITHUB_STEP_SUMMARY"
      # A pull request from a fork gets a token that cannot comment.
      - name: Post it, in place of the last one
        if: ${{ !cancelled() && hashFiles('report.md') && !github.event.pull_request.head.repo.fork }}
        run: gh pr comment "$NUMBER" --body-file report.md --edit-last --create-if-none
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NUMBER: ${{ github.event.number }}
