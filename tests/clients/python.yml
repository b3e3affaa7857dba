# For openapi-python-client, which does not know this type of text.
content_type_overrides:
  application/x-ndjson: text/plain
