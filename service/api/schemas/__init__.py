"""Marshmallow schemas. Those of requests validate; all of them make `openapi.yaml`."""
