# yaml-language-server: $schema=../../schemas/config.schema.json
name: custom-source
targets:
  prod: { type: databricks }
