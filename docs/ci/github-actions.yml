# Copy to .github/workflows/check.yml.
name: Check
on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    env:
      GRADER_PACKAGE: mars-grader==0.1.0  # not on an index yet: name a wheel, or git+URL@COMMIT
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "$GRADER_PACKAGE"
      - run: grader check hwk5.asm --assignment spider --junit junit.xml --html report.html
      - name: Publish the reports, also after a failure
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: reports
          path: |
            junit.xml
            report.html
