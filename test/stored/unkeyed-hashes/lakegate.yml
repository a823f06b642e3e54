name: stored
targets:
  export: { type: files, path: . }
