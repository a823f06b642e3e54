name: acme-platform
default_target: demo
