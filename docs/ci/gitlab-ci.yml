# Copy to .gitlab-ci.yml.
check:
  image: python:3.12-slim
  variables:
    GRADER_PACKAGE: git+URL@COMMIT  # fill these in, or name a wheel in this repository
  script:
    - pip install "$GRADER_PACKAGE"
    - grader check hwk5.asm --assignment spider --junit junit.xml --html report.html
  artifacts:
    when: always
    paths: [report.html]
    reports:
      junit: junit.xml
