# Copy to .github/workflows/. It expects saiten's source in vendor/saiten, as a submodule.
name: evals
on: [pull_request]
permissions: {contents: read}
jobs:
  evals:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with: {submodules: true}
      - uses: actions/setup-python@v5
        with: {python-version: "3.12"}
      - run: pip install "./vendor/saiten[lang]"
      # With the store kept between runs, an unchanged prompt costs nothing.
      - uses: actions/cache@v4
        with:
          path: .saiten
          key: saiten-${{ github.run_id }}
          restore-keys: saiten-
      - run: saiten run evals/suite.yaml --max-cost 2
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
      - if: ${{ !cancelled() }}
        run: |
          saiten report latest -o report.md -o report.html
          cat report.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with: {name: report, path: report.html}
