# Copy to .gitlab-ci.yml.
check:
  image: python:3.12-slim
  variables:
    GRADER_PACKAGE: mars-grader==0.1.0  # not on an index yet: name a wheel, or git+URL@COMMIT
  script:
    - pip install "$GRADER_PACKAGE"
    - grader check hwk5.asm --assignment spider --junit junit.xml --html report.html
  artifacts:
    when: always
    paths: [report.html]
    reports:
      junit: junit.xml
