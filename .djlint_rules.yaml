- rule:
    name: P001
    message: A template reads down the page. Keep a line within 140 characters.
    flags: re.MULTILINE
    patterns:
      - ^.{141,}$
