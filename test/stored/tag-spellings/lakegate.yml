name: stored
timezone: Europe/Berlin
vars: { budget: 5 }
targets:
  export: { type: files, path: ., currency: USD, retention_days: 400, unpriced_skus: [FREE] }
