bundle:
  name: acme-platform

include:
  - resources/*.yml

targets:
  dev:
    mode: development
    default: true
    workspace: { host: https://acme-dev.example.com }
  prod:
    mode: production
    workspace:
      host: https://acme-prod.example.com
      root_path: /Workspace/Shared/.bundle/${bundle.name}/${bundle.target}
